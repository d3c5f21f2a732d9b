package dev.daybook.infer;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.daybook.base.MessageText;
import dev.daybook.config.CsvFormat;
import dev.daybook.source.csv.DecodedFile;
import dev.daybook.source.csv.FileRejectedException;
import dev.daybook.source.csv.Limits;
import dev.daybook.validate.EncodingCheck;
import dev.daybook.validate.FilePreview;
import dev.daybook.validate.HeaderDetector;
import dev.daybook.validate.SkipAdvice;
import dev.daybook.validate.TotalsWords;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads whole sample files, and collects their columns and the types that fit each column's values. */
final class SampleProfiler {
    /** How many rows at the end of a file may be totals or notes. */
    private static final int TAIL = 12;

    /** A column of the samples, named by its first heading, or by its number if there is no header. */
    static final class Found {
        final String heading;
        final TypeInference guess = new TypeInference();

        /** For the number of each sample that has it, the index of its field there. */
        final Map<Integer, Integer> fields = new HashMap<>();

        Found(String heading) {
            this.heading = heading;
        }
    }

    private record Row(String raw, List<String> cells, BitSet typed) {}

    private final CsvFormat format;
    private final @Nullable Boolean header;
    private final Map<String, Found> columns = new LinkedHashMap<>();
    private final Map<String, String> skipped = new LinkedHashMap<>();
    private final Set<Boolean> finalLineEnds = new HashSet<>();
    private @Nullable SampleLayout firstLayout;
    private boolean endsWithLineEnd = true;
    private int files;

    /** {@code header} is null unless the user has said whether the samples have one. */
    SampleProfiler(CsvFormat format, @Nullable Boolean header) {
        this.format = format;
        this.header = header;
    }

    Collection<Found> columns() {
        return columns.values();
    }

    boolean hasHeader() {
        return firstLayout != null && firstLayout.hasHeader();
    }

    int files() {
        return files;
    }

    /** The lines that are not data, by the pattern that skips each. */
    Map<String, String> skipped() {
        return skipped;
    }

    boolean hasMixedEndings() {
        return finalLineEnds.size() > 1;
    }

    /** Throws {@link FileRejectedException} if the sample cannot be read. */
    void read(Sample sample) throws IOException {
        try (DecodedFile source = new DecodedFile(sample.file(), format.encoding(), format.sheet())) {
            EncodingCheck.refuseIfUtf8(sample.file(), source.charset());
            FilePreview head = new FilePreview(source, format);
            SampleLayout layout = SampleLayout.of(sample, head, hasHeader() ? Boolean.TRUE : header)
                    .orElseThrow(() -> new FileRejectedException(0, "the file is empty"));
            if (firstLayout != null && !(hasHeader() && layout.hasHeader()) && !isAlike(firstLayout, layout)) {
                throw new FileRejectedException(0, "its header is not like that of the first sample");
            }
            List<Optional<Found>> own = match(layout);
            firstLayout = requireNonNullElse(firstLayout, layout);
            layout.notData().forEach(line -> skip(line.raw()));
            readRows(head, layout, own);
        }
    }

    private static boolean isAlike(SampleLayout first, SampleLayout other) {
        int common = Math.min(first.headings().size(), other.headings().size());
        return first.hasHeader() == other.hasHeader()
                && first.headings().subList(0, common).equals(other.headings().subList(0, common));
    }

    private void skip(String line) {
        skipped.putIfAbsent(SkipAdvice.patternFor(line), line);
    }

    private void readRows(FilePreview head, SampleLayout layout, List<Optional<Found>> own) throws IOException {
        Deque<Row> tail = new ArrayDeque<>();
        head.forEachRow(layout.dialect(), layout.firstDataLine(), (block, record, fields) -> {
            fields.fillTo(own.size());
            BitSet typed = new BitSet();
            IntStream.range(0, Math.min(own.size(), fields.count()))
                    .filter(fields::isTyped)
                    .forEach(typed::set);
            tail.add(new Row(block.raw(record), fields.texts(), typed));
            if (tail.size() > TAIL) {
                see(tail.remove(), own);
            }
            if (record == block.count() - 1) {
                endsWithLineEnd = !block.lacksLineEnd(record);
            }
        });
        finalLineEnds.add(endsWithLineEnd);
        while (own.size() > 1 && !tail.isEmpty() && isNote(tail.getLast().cells())) {
            skip(tail.removeLast().raw());
        }
        // The label of a row of totals may stand in a column of numbers.
        tail.stream()
                .filter(row -> tail.size() == 1 || !TotalsWords.startsWithLabel(row.cells()))
                .forEach(row -> see(row, own));
    }

    /** A last row of data may have only its first cell too, so a note must also read like one. A count is no note. */
    private static boolean isNote(List<String> cells) {
        List<String> filled = cells.stream().filter(cell -> !cell.isBlank()).toList();
        return filled.size() == 1
                && !(TotalsWords.startsWithLabel(cells) && filled.getFirst().matches(".*\\d"))
                && filled.getFirst().matches("(?s)[*#].*\\p{L}.*|.*\\p{L}: .*|(\\S+\\s+){4}.*");
    }

    private static void see(Row row, List<Optional<Found>> own) {
        boolean fits = row.cells().size() >= own.size() && row.cells().size() <= 2 * own.size();
        boolean repeatsHeader = fits
                && IntStream.range(0, own.size())
                        .allMatch(field -> own.get(field)
                                .map(column -> column.heading.equalsIgnoreCase(
                                        row.cells().get(field)))
                                .orElse(true));
        for (int field = 0; fits && !repeatsHeader && field < own.size(); field++) {
            Optional<Found> column = own.get(field);
            if (column.isPresent()) {
                column.get().guess.see(row.cells().get(field), row.typed().get(field));
            }
        }
    }

    /** Under a header, a field without a heading gets no column. */
    private List<Optional<Found>> match(SampleLayout layout) {
        List<String> headings = layout.headings();
        if (headings.size() > Limits.COLUMNS) {
            throw new FileRejectedException(
                    0, "it has more than " + MessageText.count(Limits.COLUMNS, "column") + ", which is the limit");
        }
        Map<String, Long> alike = headings.stream().collect(groupingBy(HeaderDetector::loose, Collectors.counting()));
        List<String> keys = IntStream.range(0, headings.size())
                .mapToObj(field -> {
                    String loose = HeaderDetector.loose(headings.get(field));
                    String key = loose.isEmpty() || alike.getOrDefault(loose, 0L) > 1
                            ? headings.get(field).toLowerCase(Locale.ROOT)
                            : loose;
                    return layout.hasHeader() ? key : String.valueOf(field);
                })
                .toList();
        Set<String> seen = new HashSet<>();
        keys.stream()
                .filter(key -> !key.isEmpty() && !seen.add(key))
                .findFirst()
                .ifPresent(twice -> {
                    throw new FileRejectedException(
                            0,
                            "the header has " + MessageText.quoted(twice)
                                    + " twice; rename one, or give --no-header if that line is data");
                });
        files++;
        return IntStream.range(0, keys.size())
                .mapToObj(field -> Optional.of(keys.get(field))
                        .filter(key -> !key.isEmpty())
                        .map(key -> {
                            Found column = columns.computeIfAbsent(key, absent -> new Found(headings.get(field)));
                            column.fields.put(files, field);
                            return column;
                        }))
                .toList();
    }
}
