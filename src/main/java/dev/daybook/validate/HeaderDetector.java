package dev.daybook.validate;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.daybook.base.MessageText;
import dev.daybook.config.Conventions.Aspect;
import dev.daybook.config.CsvFormat;
import dev.daybook.config.Feed;
import dev.daybook.config.YamlText;
import dev.daybook.source.csv.FileRejectedException;
import dev.daybook.source.csv.Limits;
import dev.daybook.source.csv.ValidationError;
import dev.daybook.validate.FilePreview.Line;
import dev.daybook.validate.FilePreview.Split;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds a file's delimiter and header, and matches the header to the table's columns. */
public final class HeaderDetector {
    private static final Pattern NOT_LETTER_OR_DIGIT = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

    private record Candidate(Split split, Line line, List<Integer> fields, long matched, boolean complete) {}

    private final FeedSchema schema;
    private final Feed feed;
    private final ValidationRequest request;
    private final List<String> names;
    private final RowLayouts layouts;
    private final Map<String, Integer> byExactName = new HashMap<>();
    private final Map<String, Integer> byLooseName = new HashMap<>();

    HeaderDetector(FeedSchema schema, ValidationRequest request) {
        this.schema = schema;
        this.feed = schema.feed();
        this.request = request;
        this.names = schema.row().getFieldNames();
        this.layouts = new RowLayouts(schema, request);
        for (int column = 0; column < names.size(); column++) {
            for (String name : Iterables.concat(
                    List.of(names.get(column)), feed.rules(names.get(column)).aliases())) {
                byExactName.put(name.strip().toLowerCase(Locale.ROOT), column);
                // If two columns have the same normalised name, it matches neither.
                byLooseName.merge(loose(name), column, (one, other) -> one.equals(other) ? one : ColumnMapping.ABSENT);
            }
        }
        byLooseName.remove("");
    }

    /** Normalises a name by removing differences in case, spaces, accents and punctuation. */
    public static String loose(String name) {
        return NOT_LETTER_OR_DIGIT
                .matcher(Normalizer.normalize(StringUtils.stripAccents(name), Normalizer.Form.NFKD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }

    ColumnMapping find(FilePreview head) throws IOException {
        List<Split> splits = head.splits(request.own().get(Aspect.DELIMITER));
        Optional<Candidate> best = splits.stream()
                .flatMap(split -> header(split).stream())
                .max(Comparator.comparing(Candidate::complete)
                        .thenComparingLong(Candidate::matched)
                        .thenComparingInt(candidate ->
                                candidate.split().dialect().delimiter().length())
                        .thenComparingInt(candidate -> candidate.line().fields().size()));
        if (best.filter(Candidate::complete).isEmpty()) {
            refuseBrokenHeader(splits);
        }
        if (best.isPresent()) {
            return byName(best.get());
        }
        if (names.size() > 1
                && splits.stream()
                        .flatMap(split -> split.lines().stream())
                        .allMatch(line -> line.fields().size() != names.size())) {
            head.refuseOtherFormat();
        }
        if (feed.format().header()) {
            failForLackOfHeader(splits);
        }
        return layouts.byPosition(splits, head.firstLine());
    }

    private void refuseBrokenHeader(List<Split> splits) {
        splits.stream()
                .flatMap(split -> split.broken().stream()
                        .limit(1)
                        .filter(line -> split.lines().isEmpty()
                                || line.number() < split.lines().getLast().number())
                        .filter(line -> 2
                                        * Stream.of(StringUtils.splitByWholeSeparator(
                                                        line.raw(),
                                                        split.dialect().delimiter()))
                                                .filter(cell -> columnNamed(cell) != ColumnMapping.ABSENT)
                                                .count()
                                >= names.size()))
                .findFirst()
                .ifPresent(line -> {
                    throw new FileRejectedException(new ValidationError(
                            line.number(), "", line.raw(), "the header has a stray quote; have it removed"));
                });
    }

    /** Finds the first line that names all required columns, or else the closest match. */
    private Optional<Candidate> header(Split split) {
        Candidate nearest = null;
        long fromFile =
                names.stream().filter(name -> request.partFor(name).isEmpty()).count();
        for (Line line : split.lines()) {
            List<Integer> fields = match(line);
            long matched = fields.stream()
                    .filter(field -> field != ColumnMapping.ABSENT)
                    .count();
            boolean first = line.equals(split.lines().get(0));
            boolean telling = matched >= 2
                    || (matched == 1
                            && (feed.format().header() ? first || fromFile <= 2 : first && line.filledWidth() == 1));
            if (telling && missing(fields).isEmpty()) {
                return Optional.of(new Candidate(split, line, fields, matched, true));
            }
            if (telling
                    && (feed.format().header() || 2 * matched >= fromFile)
                    && (nearest == null || matched > nearest.matched())) {
                nearest = new Candidate(split, line, fields, matched, false);
            }
        }
        return Optional.ofNullable(nearest);
    }

    private List<Integer> match(Line line) {
        List<Integer> fields = new ArrayList<>(Collections.nCopies(names.size(), ColumnMapping.ABSENT));
        for (int field = 0; field < line.fields().size(); field++) {
            int column = columnNamed(line.fields().get(field));
            if (column != ColumnMapping.ABSENT
                    && (fields.get(column) == ColumnMapping.ABSENT
                            || isExact(line.fields().get(field)))) {
                fields.set(column, field);
            }
        }
        return fields;
    }

    private boolean isExact(String cell) {
        return byExactName.containsKey(cell.strip().toLowerCase(Locale.ROOT));
    }

    private int columnNamed(String cell) {
        Integer exact = byExactName.get(cell.strip().toLowerCase(Locale.ROOT));
        return exact != null ? exact : byLooseName.getOrDefault(loose(cell), ColumnMapping.ABSENT);
    }

    private List<String> missing(List<Integer> fields) {
        return absent(fields)
                .filter(name -> !feed.rules(name).mayBeAbsent() && !hasDefault(name))
                .toList();
    }

    private boolean hasDefault(String column) {
        return schema.constraints().defaults().containsKey(column);
    }

    private Stream<String> absent(List<Integer> fields) {
        return IntStream.range(0, names.size())
                .filter(column -> fields.get(column) == ColumnMapping.ABSENT)
                .mapToObj(names::get)
                .filter(name -> request.partFor(name).isEmpty());
    }

    private ColumnMapping byName(Candidate header) {
        Line line = header.line();
        if (line.fields().size() > Limits.COLUMNS) {
            throw new FileRejectedException(
                    line.number(),
                    "the header has more than " + MessageText.count(Limits.COLUMNS, "column") + ", which is the limit");
        }
        Map<Integer, String> unknown = unknownColumns(header);
        List<String> absent = header.complete() ? absent(header.fields()).toList() : missing(header.fields());
        String strangers = StringUtils.abbreviate(
                unknown.values().stream()
                        .map(name -> name.isBlank() ? "one without a name" : MessageText.quoted(name))
                        .collect(joining(", ")),
                400);
        if (!header.complete()
                || (!absent.isEmpty()
                        && !unknown.isEmpty()
                        && feed.format().extraColumns() != CsvFormat.ExtraColumns.IGNORE)) {
            throw new FileRejectedException(
                    line.number(),
                    "the header lacks " + String.join(", ", absent)
                            + (unknown.isEmpty()
                                    ? "; if a column may be left out, set columns." + absent.getFirst()
                                            + ".mayBeAbsent: header"
                                    : " and has " + strangers + " instead; if a column was renamed, set "
                                            + aliasSetting(absent.getFirst(), unknown)));
        }
        if (!unknown.isEmpty() && feed.format().extraColumns() == CsvFormat.ExtraColumns.REJECT) {
            throw new FileRejectedException(
                    line.number(),
                    "the header has " + strangers + ", which " + feed.table()
                            + " does not, and the feed says extraColumns: reject");
        }
        refuseDataAbove(header);
        List<String> notes = new ArrayList<>();
        absent.stream()
                .filter(name -> !feed.rules(name).mayBeAbsent())
                .forEach(name -> notes.add("The header lacks " + name + ", so it has the table's default."));
        if (!unknown.isEmpty() && feed.format().extraColumns() != CsvFormat.ExtraColumns.IGNORE) {
            notes.add("Left out " + strangers + ", which " + feed.table() + " does not have. "
                    + (feed.format().extraColumns() == CsvFormat.ExtraColumns.ADD
                            ? "A load adds a new column unless it has no name, or that of a partition column."
                            : "To keep it, add it to the table, or set extraColumns: add, and reload."));
        }
        return layouts.byHeader(header.split(), line, header.fields(), unknown, notes);
    }

    /** The nearest of the unknown headings is the likeliest new name. */
    private String aliasSetting(String column, Map<Integer, String> unknown) {
        String nearest = Collections.min(
                unknown.values(),
                Comparator.comparingInt(heading -> LevenshteinDistance.getDefaultInstance()
                        .apply(loose(StringUtils.left(heading, 200)), loose(column))));
        return "columns." + column + ".aliases: "
                + YamlText.list(
                        Stream.concat(feed.rules(column).aliases().stream(), Stream.of(StringUtils.left(nearest, 200)))
                                .toList());
    }

    private Map<Integer, String> unknownColumns(Candidate header) {
        Map<Integer, String> unknown = new TreeMap<>();
        List<String> cells = header.line().fields();
        for (int field = 0; field < header.line().filledWidth(); field++) {
            String cell = cells.get(field);
            int column = columnNamed(cell);
            if (header.fields().contains(field)) {
                continue;
            }
            if (column != ColumnMapping.ABSENT
                    && isExact(cell) == isExact(cells.get(header.fields().get(column)))) {
                throw new FileRejectedException(
                        header.line().number(),
                        "two columns of the header stand for " + names.get(column) + "; rename or remove one");
            }
            unknown.put(field, cell);
        }
        return unknown;
    }

    /** Rejects a file with data above its header, which would be skipped. Sorting a whole file can cause this. */
    private void refuseDataAbove(Candidate header) {
        List<SingleValueParser> probes = schema.probes();
        List<Integer> present = IntStream.range(0, names.size())
                .filter(column -> header.fields().get(column) != ColumnMapping.ABSENT)
                .boxed()
                .toList();
        for (Line line : header.split().lines()) {
            Function<Integer, String> cell =
                    column -> line.fields().get(header.fields().get(column));
            if (line.number() < header.line().number()
                    && line.fields().size() >= header.line().filledWidth()
                    && present.stream().allMatch(column -> probes.get(column).accepts(cell.apply(column)))
                    && present.stream()
                            .anyMatch(column -> !probes.get(column).isText()
                                    && !cell.apply(column).isEmpty())
                    && line.filledWidth() >= Math.min(2, present.size())) {
                throw new FileRejectedException(
                        line.number(),
                        "this looks like a row of data, but the header is below it, on line "
                                + header.line().number()
                                + "; move the header to the top" + ", or have this line removed");
            }
        }
    }

    private void failForLackOfHeader(List<Split> splits) {
        Split first = splits.get(0);
        if (first.refusal() != null) {
            throw first.refusal();
        }
        if (splits.stream().allMatch(split -> !split.lines().isEmpty())) {
            throw new FileRejectedException(new ValidationError(
                    first.lines().get(0).number(),
                    "",
                    first.lines().get(0).raw(),
                    "no line is a header with the columns " + StringUtils.abbreviate(String.join(", ", names), 200)
                            + "; check the feed's delimiter and aliases, or set header: false if the file has none"));
        }
    }
}
