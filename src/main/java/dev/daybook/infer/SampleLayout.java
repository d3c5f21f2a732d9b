package dev.daybook.infer;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.daybook.source.csv.Dialect;
import dev.daybook.source.csv.FileRejectedException;
import dev.daybook.source.csv.Limits;
import dev.daybook.validate.FilePreview;
import dev.daybook.validate.FilePreview.Line;
import dev.daybook.validate.FilePreview.Split;
import dev.daybook.validate.HeaderDetector;
import dev.daybook.validate.TotalsWords;
import dev.daybook.validate.types.NullMarkers;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a sample's header and rows are.
 *
 * @param headings one for each field; empty for a field without a name
 * @param hasHeader whether a load can match the columns by name
 * @param notData the lines above the rows that a load would take for data
 */
record SampleLayout(Dialect dialect, List<String> headings, boolean hasHeader, List<Line> notData, long firstDataLine) {
    private static final int MOST_HEADER_ROWS = 5;
    private static final Pattern RULE = Pattern.compile("[-=_+*#: ]{2,}");
    private static final Pattern UNIT = Pattern.compile(
            "[(\\[].*[)\\]]|\\p{Sc}|%|°[CF]|[kmc]?[gmlth]|kwh?|EUR|USD|GBP|pcs|units?", Pattern.CASE_INSENSITIVE);

    /** It is empty if the sample is. {@code header} is null unless it is known whether the samples have one. */
    static Optional<SampleLayout> of(Sample sample, FilePreview head, @Nullable Boolean header) throws IOException {
        Split split = head.splits(Optional.empty()).stream()
                .max(Comparator.comparingLong(SampleLayout::regularRows)
                        .thenComparingInt(
                                candidate -> candidate.dialect().delimiter().length())
                        .thenComparingInt(SampleLayout::usualWidth))
                .orElseThrow();
        if (split.lines().isEmpty()) {
            Optional.ofNullable(split.refusal()).ifPresent(refusal -> {
                throw refusal;
            });
            return Optional.empty();
        }
        int width = usualWidth(split);
        if (width == 1
                || 2 * regularRows(split) < split.lines().size()
                || split.lines().getFirst().raw().matches("\\s*[\\[{].*")) {
            head.refuseOtherFormat();
        }
        // Titles and notes above the table have fewer fields than its rows.
        int usuallyFilled = split.lines().stream()
                .filter(line -> line.fields().size() == width)
                .mapToInt(Line::filledWidth)
                .min()
                .orElse(0);
        Line first = split.lines().stream()
                .filter(line -> 2 * line.filledWidth() > width
                        && (split.dialect().isWorkbook() || line.fields().size() >= usuallyFilled))
                .findFirst()
                .orElse(split.lines().getFirst());
        List<Line> below = split.lines().stream()
                .filter(line ->
                        line.number() > first.number() && 2 * line.fields().size() > width)
                .toList();
        List<Line> subheaders = subheaders(below);
        List<Line> rows = below.subList(subheaders.size(), below.size());
        List<Line> titles = split.lines().stream()
                .filter(line -> line.number() < first.number())
                .toList();
        if (!requireNonNullElse(header, isHeader(first, rows))) {
            int filled = Stream.concat(Stream.of(first), below.stream())
                    .mapToInt(Line::filledWidth)
                    .max()
                    .orElse(0);
            return Optional.of(new SampleLayout(
                    split.dialect(),
                    IntStream.rangeClosed(1, filled)
                            .mapToObj(number -> "column " + number)
                            .toList(),
                    false,
                    titles,
                    first.number()));
        }
        if (header == null
                && first.fields().stream()
                        .anyMatch(cell ->
                                cell.matches("[\\d_.-]{6,}") && sample.name().contains(cell))) {
            throw new FileRejectedException(
                    first.number(),
                    "it holds the file's own date, so it is a control line and no header; write this feed by hand, with skip and trailer (docs/feeds.md), or give --header");
        }
        return Optional.of(withHeader(
                split.dialect(),
                titles,
                Stream.concat(Stream.of(first), subheaders.stream()).toList()));
    }

    /** One row that names every column is the header. If none does, the rows name them together, and position decides. */
    private static SampleLayout withHeader(Dialect dialect, List<Line> titles, List<Line> rows) {
        List<Line> named = rows.stream().filter(row -> !isRule(row)).toList();
        int width = named.stream().mapToInt(Line::filledWidth).max().orElse(0);
        long firstDataLine = rows.getLast().number() + 1;
        Optional<Line> header = named.stream()
                .filter(row -> named.size() == 1
                        || row.fields().stream()
                                        .filter(cell -> !cell.isBlank())
                                        .map(HeaderDetector::loose)
                                        .distinct()
                                        .count()
                                == width)
                .findFirst();
        if (header.isPresent()) {
            List<Line> under = rows.stream()
                    .filter(row -> row.number() > header.get().number())
                    .toList();
            return new SampleLayout(
                    dialect,
                    header.get().fields().stream()
                            .limit(width)
                            .map(String::strip)
                            .toList(),
                    true,
                    under,
                    firstDataLine);
        }
        List<String> headings = IntStream.range(0, width)
                .mapToObj(field -> named.stream()
                        .map(row -> spanning(row, field, row.equals(named.getLast())))
                        .collect(joining(" "))
                        .strip())
                .toList();
        return new SampleLayout(
                dialect,
                headings,
                false,
                Stream.concat(titles.stream(), rows.stream()).toList(),
                firstDataLine);
    }

    /** In an upper row of a header, a heading also stands over the empty cells to its right. */
    private static String spanning(Line row, int field, boolean isLowest) {
        return IntStream.iterate(field, at -> at >= (isLowest ? field : 0), at -> at - 1)
                .mapToObj(at -> cell(row, at))
                .filter(cell -> !cell.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static String cell(Line line, int field) {
        return field < line.fields().size() ? line.fields().get(field).strip() : "";
    }

    private static boolean isRule(Line line) {
        return line.fields().stream()
                .allMatch(cell -> cell.isBlank() || RULE.matcher(cell).matches());
    }

    /** The rows of dashes, units or further headings that follow the first line of a table. */
    private static List<Line> subheaders(List<Line> below) {
        List<Line> lower = below.subList(Math.min(MOST_HEADER_ROWS, (below.size() + 1) / 2), below.size());
        int width = lower.stream().mapToInt(Line::filledWidth).max().orElse(0);
        Set<Integer> typed = IntStream.range(0, Math.min(width, Limits.COLUMNS))
                .filter(field -> isTypedIn(lower, field))
                .boxed()
                .collect(toSet());
        return below.stream()
                .limit(MOST_HEADER_ROWS)
                .takeWhile(line -> isRule(line) || hasWordsForValues(line, typed))
                .toList();
    }

    private static boolean isTypedIn(List<Line> lines, int field) {
        TypeInference guess = new TypeInference();
        lines.stream()
                .limit(20)
                .filter(line -> !TotalsWords.startsWithLabel(line.fields()))
                .forEach(line -> guess.see(cell(line, field), false));
        return guess.isTyped();
    }

    /** A row of data can have a word such as unknown for a number, so one word is not enough unless it is a unit. */
    private static boolean hasWordsForValues(Line line, Set<Integer> typed) {
        List<String> words = typed.stream()
                .map(field -> cell(line, field))
                .filter(cell -> !NullMarkers.isCommon(cell))
                .distinct()
                .toList();
        boolean hasText = IntStream.range(0, line.fields().size())
                .anyMatch(field -> !typed.contains(field) && !cell(line, field).isEmpty());
        return !words.isEmpty()
                && words.stream().noneMatch(TypeInference::isTyped)
                && (words.size() > 1
                        || !hasText
                        || UNIT.matcher(words.getFirst()).matches());
    }

    private static int usualWidth(Split split) {
        return split.lines().stream()
                .collect(groupingBy(line -> line.fields().size(), Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    /** A separator after the last field does not make a row irregular. */
    private static long regularRows(Split split) {
        int width = usualWidth(split);
        return width < 2
                ? 0
                : split.lines().stream()
                        .filter(line -> line.fields().size() == width
                                || (width > 2 && line.fields().size() == width - 1))
                        .count();
    }

    /** A line is a header if it has words above columns of numbers or dates, or if it has only words and years. */
    private static boolean isHeader(Line first, List<Line> below) {
        List<String> cells = first.fields();
        return cells.stream()
                        .allMatch(cell -> !TypeInference.isTyped(cell)
                                || (cell.matches("(19|20)\\d\\d")
                                        && cells.stream()
                                                .anyMatch(other -> other.equals(
                                                                String.valueOf(Integer.parseInt(cell) + 1))
                                                        || other.equals(String.valueOf(Integer.parseInt(cell) - 1)))))
                || IntStream.range(0, cells.size()).anyMatch(field -> {
                    TypeInference guess = new TypeInference();
                    below.stream()
                            .filter(line -> field < line.fields().size())
                            .forEach(line -> guess.see(line.fields().get(field), false));
                    return guess.isTyped() && !cells.get(field).isBlank() && !TypeInference.isTyped(cells.get(field));
                });
    }
}
