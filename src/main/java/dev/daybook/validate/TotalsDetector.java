package dev.daybook.validate;

import dev.daybook.config.Conventions;
import dev.daybook.config.Conventions.Aspect;
import dev.daybook.config.Trailer;
import dev.daybook.validate.types.FormatEvidence.Interpretation;
import dev.daybook.validate.types.NumberReader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows of totals and counts at the end or start of a file whose feed does not declare them. Such a row's numbers are the
 * sums or the count of the other rows. An honest row can be that by chance, so it must also stand out: by a word, by
 * cells that no other row leaves empty, or by a match too unlikely to be chance.
 */
final class TotalsDetector {
    /**
     * A row of totals or a count.
     *
     * @param isAboveData whether a row that would load follows it
     * @param trailer what would declare it; null if nothing tells it from the other rows
     */
    record Found(
            FilePreview.Line line,
            boolean isGood,
            boolean isAboveData,
            @Nullable Trailer trailer) {}

    private record Match(String column, int field, BigDecimal value, long addends) {
        int digits() {
            return value.stripTrailingZeros().precision();
        }

        boolean isUnlikely() {
            return addends >= 2 && digits() >= (addends >= 5 ? 2 : addends >= 3 ? 3 : 4);
        }
    }

    private static final double TOLERANCE = 1e-10;
    private static final int MANY_ROWS = 1000;
    private static final int MANY_ADDENDS = 10;

    private final FeedSchema schema;
    private final ColumnMapping layout;
    private final ColumnSums sums;
    private final Conventions conventions;
    private final List<LastRows.Row> rows;
    private final List<FilePreview.Line> lines;

    TotalsDetector(FeedSchema schema, ColumnMapping layout, ColumnSums sums, Conventions conventions, LastRows last) {
        this.schema = schema;
        this.layout = layout;
        this.sums = sums;
        this.conventions = conventions;
        this.rows = last.fromEnd();
        this.lines = rows.stream().map(LastRows.Row::line).toList();
    }

    /** In file order. Above an ordinary row, only a word together with the arithmetic counts. */
    List<Found> find(long rowsRead) {
        List<Found> found = new ArrayList<>();
        boolean isInFooter = true;
        boolean isAboveData = false;
        for (int index = 0; index < Math.min(rows.size(), LastRows.COUNT - 1); index++) {
            RowShape shape = new RowShape(lines.get(index), layout);
            List<Match> matches = matches(index).stream()
                    .filter(match -> !shape.isRunningNumber(match.field()))
                    .toList();
            boolean isSum = isSum(shape, matches)
                    && (isInFooter || shape.words().stream().anyMatch(TotalsWords::meansFooter));
            OptionalInt countField = isInFooter ? countField(index, shape, rowsRead - index - 1) : OptionalInt.empty();
            if (isSum || countField.isPresent() || (isInFooter && shape.isLabelled())) {
                List<Match> checked = isSum ? matches : countField.isPresent() ? List.of() : statedSum(shape);
                found.addFirst(new Found(
                        lines.get(index),
                        rows.get(index).isGood(),
                        isAboveData,
                        trailer(shape, checked, countField, rowsRead - index - 1 - totalsAbove(index))));
            } else {
                isAboveData |= rows.get(index).isGood();
                isInFooter &= !rows.get(index).isGood() || !shape.gaps().isEmpty();
            }
        }
        found.removeIf(row -> !row.isGood() && row.isAboveData());
        return found.isEmpty() && rowsRead >= LastRows.COUNT
                ? atStart().stream().toList()
                : found;
    }

    /** A total that fits no column is to be checked all the same, since rows may be missing or doubled. */
    private List<Match> statedSum(RowShape shape) {
        return IntStream.range(0, schema.columns().size())
                .boxed()
                .filter(column -> shape.words().stream().anyMatch(TotalsWords::meansSum))
                .flatMap(column -> numberIn(shape.cells(), column).map(value -> matchIn(column, value, 0)).stream())
                .filter(match -> match.field() > shape.firstWord())
                .limit(1)
                .toList();
    }

    private Match matchIn(int column, BigDecimal value, long addends) {
        return new Match(schema.columns().get(column).name(), layout.fields().get(column), value, addends);
    }

    /** Among the file's first rows, those that have a word such as Total and hold the sum of the group above them. */
    List<FilePreview.Line> subtotals() {
        List<FilePreview.Line> found = new ArrayList<>();
        List<FilePreview.Line> group = new ArrayList<>();
        for (FilePreview.Line row : layout.firstRows()) {
            if (!rows.isEmpty()
                    && row.number() <= lines.getFirst().number()
                    && isSubtotal(row, group, found.isEmpty() ? 2 : 1)) {
                found.add(row);
                group.clear();
            } else {
                group.add(row);
            }
        }
        return found;
    }

    private boolean isSubtotal(FilePreview.Line row, List<FilePreview.Line> group, int fewest) {
        return group.size() >= fewest
                && row.fields().stream()
                        .anyMatch(cell -> TotalsWords.meansFooter(cell)
                                && !group.getLast().fields().contains(cell))
                && IntStream.range(0, schema.columns().size())
                        .anyMatch(column -> numberIn(row.fields(), column)
                                .filter(value -> value.signum() != 0
                                        && !new RowShape(row, layout)
                                                .isRunningNumber(layout.fields().get(column)))
                                .filter(value -> value.compareTo(group.stream()
                                                .flatMap(other -> numberIn(other.fields(), column).stream())
                                                .reduce(BigDecimal.ZERO, BigDecimal::add))
                                        == 0)
                                .isPresent());
    }

    private Optional<Found> atStart() {
        return layout.firstRows().stream().findFirst().flatMap(first -> {
            RowShape shape = new RowShape(first, layout);
            List<Match> matches = matches(first, List.of(first));
            return isSum(shape, matches)
                    ? Optional.of(new Found(first, true, true, trailer(shape, matches, OptionalInt.empty(), 0)))
                    : Optional.empty();
        });
    }

    private int totalsAbove(int index) {
        return index + 1 < rows.size() && isSum(new RowShape(lines.get(index + 1), layout), matches(index + 1)) ? 1 : 0;
    }

    private Optional<BigDecimal> numberIn(List<String> cells, int column) {
        int field = layout.fields().get(column);
        if (!sums.isNumber(column) || field == ColumnMapping.ABSENT || field >= cells.size()) {
            return Optional.empty();
        }
        String name = schema.columns().get(column).name();
        Interpretation mark = conventions
                .get(Aspect.READING, name)
                .flatMap(text -> Interpretation.parse(text, false))
                .orElse(Interpretation.FIRST);
        return NumberReader.readings(
                        cells.get(field).strip(), schema.feed().rules(name).format(), List.of(mark, mark.other()))
                .findFirst();
    }

    /** The columns in which a row holds the sum of the good rows above it. */
    private List<Match> matches(int index) {
        return matches(
                lines.get(index),
                IntStream.rangeClosed(0, index)
                        .filter(below -> rows.get(below).isGood())
                        .mapToObj(lines::get)
                        .toList());
    }

    private List<Match> matches(FilePreview.Line row, List<FilePreview.Line> leftOut) {
        List<Match> matches = new ArrayList<>();
        for (int column = 0; column < schema.columns().size(); column++) {
            BigDecimal value = numberIn(row.fields(), column).orElse(BigDecimal.ZERO);
            double above = sums.sum(column);
            long addends = sums.addends(column);
            for (FilePreview.Line other : leftOut) {
                double counted =
                        numberIn(other.fields(), column).orElse(BigDecimal.ZERO).doubleValue();
                above -= counted;
                addends -= counted == 0 ? 0 : 1;
            }
            if (value.signum() != 0
                    && Math.abs(above - value.doubleValue())
                            <= TOLERANCE * Math.abs(above) + rounding(value, addends)) {
                matches.add(matchIn(column, value, addends));
            }
        }
        return matches;
    }

    /** A total of amounts that were each rounded to the cent may be off by a few cents. */
    private static double rounding(BigDecimal total, long addends) {
        return total.scale() < 2 ? 0 : total.ulp().doubleValue() * Math.sqrt((double) Math.max(0, addends - 1)) * 0.75;
    }

    private boolean isSum(RowShape shape, List<Match> matches) {
        List<Match> telling =
                matches.stream().filter(match -> match.addends() >= 2).toList();
        long numbers = IntStream.range(0, schema.columns().size())
                .filter(column -> numberIn(shape.cells(), column)
                        .filter(value -> value.signum() != 0)
                        .isPresent())
                .count();
        boolean hasGaps = !shape.gaps().isEmpty();
        if (telling.isEmpty()) {
            return !matches.isEmpty()
                    && (shape.isLabelled() || (hasGaps && shape.words().isEmpty() && matches.size() == numbers));
        }
        long values = telling.stream()
                .filter(match -> match.digits() >= 2 || match.addends() >= 3)
                .map(match -> match.value().stripTrailingZeros())
                .distinct()
                .count();
        boolean isBare = hasGaps || shape.filled() <= matches.size() + 1;
        return shape.words().stream().anyMatch(TotalsWords::meansSum)
                || (matches.size() == numbers && (hasGaps || shape.hasOddLabel()))
                || values >= 2
                || telling.stream()
                        .anyMatch(match -> match.isUnlikely() && (isBare || match.addends() >= MANY_ADDENDS));
    }

    /** The field that counts the rows above. Beside a word, the count may take in the header, itself or a row of totals. */
    private OptionalInt countField(int index, RowShape shape, long above) {
        boolean hasWord = shape.words().stream().anyMatch(TotalsWords::meansCount);
        boolean standsOut = hasWord
                || shape.hasOddLabel()
                || (above >= MANY_ROWS && shape.filled() <= 2)
                || (shape.gaps().size() >= 2 && shape.filled() <= 2);
        if (!standsOut || shape.filled() > 4 || above == 0) {
            return OptionalInt.empty();
        }
        List<String> previous = index + 1 < lines.size() ? lines.get(index + 1).fields() : List.of();
        boolean isClearlyLabelled =
                hasWord && (shape.hasOddLabel() || !shape.gaps().isEmpty());
        return IntStream.range(shape.firstWord(), shape.cells().size())
                .filter(field -> countIn(shape.cells().get(field)).stream()
                        .anyMatch(count ->
                                (count == above || (isClearlyLabelled && count >= above - 1 && count <= above + 2))
                                        // A column that numbers the rows also ends in their count.
                                        && (hasWord
                                                || field >= previous.size()
                                                || !countIn(previous.get(field)).equals(OptionalLong.of(count - 1)))))
                .findFirst();
    }

    private static OptionalLong countIn(String cell) {
        String digits = TotalsWords.meansCount(cell) ? cell.replaceFirst("^\\D+", "") : cell.strip();
        return digits.matches("\\d{1,18}") ? OptionalLong.of(Long.parseLong(digits)) : OptionalLong.empty();
    }

    private static @Nullable Trailer trailer(RowShape shape, List<Match> matches, OptionalInt countField, long above) {
        Map<String, Integer> sumFields = new LinkedHashMap<>();
        matches.forEach(match -> sumFields.put(match.column(), match.field() + 1));
        String label = shape.label().orElse("");
        // Only a plain count of the rows can be checked.
        Integer counted = countField.stream()
                .filter(field ->
                        matches.isEmpty() && countIn(shape.cells().get(field)).equals(OptionalLong.of(above)))
                .mapToObj(field -> field + 1)
                .findFirst()
                .orElse(null);
        return label.isEmpty() && shape.gaps().isEmpty()
                ? null
                : new Trailer(
                        "",
                        label,
                        label.isEmpty()
                                ? shape.gaps().stream().map(field -> field + 1).toList()
                                : List.of(),
                        counted,
                        sumFields,
                        true);
    }
}
