package dev.daybook.validate;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How one row compares with the first rows of its file. */
final class RowShape {
    private static final List<Pattern> TRAITS = Stream.of("\\p{Lu}\\P{Ll}*", ".*\\d.*", ".*:.*", "[^\\p{L}\\d].*")
            .map(Pattern::compile)
            .toList();

    private final List<String> cells;
    private final List<List<String>> others;
    private final List<Integer> gaps;

    /** The first row is compared with those below it, and any other with those above it. */
    RowShape(FilePreview.Line row, ColumnMapping layout) {
        boolean isFirst = layout.firstRows().indexOf(row) == 0;
        cells = row.fields();
        List<List<String>> compared = layout.firstRows().stream()
                .filter(other -> isFirst ? other.number() > row.number() : other.number() < row.number())
                .map(FilePreview.Line::fields)
                .toList();
        // A few rows labelled as totals are no measure of the others. If many are, the word is an ordinary value.
        List<List<String>> unlabelled = compared.stream()
                .filter(other -> other.stream().noneMatch(TotalsWords::meansFooter) && !TotalsWords.isLabelled(other))
                .toList();
        others = compared.size() - unlabelled.size() < LastRows.COUNT ? unlabelled : compared;
        gaps = IntStream.range(0, layout.width())
                .filter(field -> at(cells, field).isEmpty()
                        && others.size() >= 2
                        && othersAt(field).noneMatch(String::isEmpty))
                .boxed()
                .toList();
    }

    private static String at(List<String> cells, int field) {
        return field < cells.size() ? cells.get(field).strip() : "";
    }

    private Stream<String> othersAt(int field) {
        return others.stream().map(other -> at(other, field));
    }

    private IntStream wordFields() {
        return IntStream.range(0, cells.size())
                .filter(field -> cells.get(field).chars().anyMatch(Character::isLetter));
    }

    /** The index of the first field with letters, or 0. */
    int firstWord() {
        return wordFields().findFirst().orElse(0);
    }

    List<String> cells() {
        return cells;
    }

    long filled() {
        return cells.stream().filter(cell -> !cell.isBlank()).count();
    }

    /** Whether its words alone show that it is no data: Total where other rows have none, or Average beside empty cells. */
    boolean isLabelled() {
        return (TotalsWords.isLabelled(cells) && others.stream().noneMatch(TotalsWords::isLabelled))
                || (!gaps.isEmpty() && words().stream().anyMatch(TotalsWords::meansFooter));
    }

    /** Whether a field holds a running number, in which 1 + 2 = 3 means nothing. */
    boolean isRunningNumber(int field) {
        List<String> values =
                Stream.concat(othersAt(field), Stream.of(at(cells, field))).toList();
        return IntStream.range(0, values.size()).allMatch(row -> values.get(row).equals(String.valueOf(row + 1)))
                && others.size() > 1
                && cells.stream().filter(cell -> !cell.isBlank()).findFirst().equals(Optional.of(at(cells, field)));
    }

    /** The fields that are empty here and in no other row. */
    List<Integer> gaps() {
        return gaps;
    }

    /** The cells with letters that no other row has in their place. */
    List<String> words() {
        return wordFields()
                .filter(field -> othersAt(field).noneMatch(at(cells, field)::equals))
                .mapToObj(field -> at(cells, field))
                .toList();
    }

    /** Whether a word has capitals, digits or signs where the other rows have none, or stands among numbers. */
    boolean hasOddLabel() {
        return others.size() >= 2
                && wordFields()
                        .anyMatch(field -> othersAt(field)
                                        .allMatch(other -> !other.isEmpty()
                                                && other.chars().noneMatch(Character::isLetter))
                                || TRAITS.stream()
                                        .map(Pattern::asMatchPredicate)
                                        .anyMatch(trait -> trait.test(at(cells, field))
                                                && othersAt(field).noneMatch(trait)));
    }

    /** The word by which the row can be told from the others. */
    Optional<String> label() {
        return words().stream()
                .sorted(Comparator.comparing(word -> !TotalsWords.meansSum(word) && !TotalsWords.meansCount(word)))
                .map(TrailerValidator::labelOf)
                .filter(label -> others.stream()
                        .flatMap(List::stream)
                        .map(TrailerValidator::labelOf)
                        .noneMatch(label::equalsIgnoreCase))
                .findFirst();
    }
}
