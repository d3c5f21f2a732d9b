package dev.daybook.validate;

import dev.daybook.config.CsvFormat;
import dev.daybook.source.csv.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Lists the separators and quotes that the start of a file might have. */
final class DialectCandidates {
    private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|", "\u0001", "^", "~", "\u001f", "¦");
    private static final Pattern LONG_SEPARATOR = Pattern.compile("[|~^#*@<>]{2,5}|::");
    private static final int LINES = 50;

    private DialectCandidates() {}

    /** The first is the one to use if nothing speaks for any. {@code given} is empty unless the separator is known. */
    static List<Dialect> of(String text, CsvFormat format, List<String> given) {
        List<String> lines =
                text.lines().filter(line -> !line.isBlank()).limit(LINES).toList();
        List<Dialect> dialects = new ArrayList<>();
        for (String separator : given.isEmpty() ? separators(text, lines) : given) {
            Dialect dialect = Dialect.of(separator, format);
            if (dialect.isConsistent() || dialects.isEmpty()) {
                Dialect single = dialect.withQuote('\'');
                dialects.add(
                        dialect.quote() == '"' && single.isConsistent() && isSingleQuoted(lines, separator)
                                ? single
                                : dialect);
            }
        }
        return dialects;
    }

    private static List<String> separators(String text, List<String> lines) {
        Optional<String> several = lines.stream()
                .flatMap(line -> LONG_SEPARATOR.matcher(line).results().limit(1))
                .map(MatchResult::group)
                .filter(run -> run.matches(".*[|~^:].*") && isOnlyUse(run, lines))
                .findFirst();
        // Two bars may be one separator or an empty field, but the bar of ~|~ is no separator by itself.
        Predicate<String> isPart =
                single -> several.filter(run -> run.contains(single) && !run.equals(single.repeat(run.length())))
                        .isPresent();
        return Stream.concat(
                        SEPARATORS.stream()
                                .filter(single ->
                                        single.equals(",") || (text.contains(single) && !isPart.test(single))),
                        several.stream())
                .toList();
    }

    /** Whether most lines have the run of signs, and the first of them has its signs nowhere else. */
    private static boolean isOnlyUse(String run, List<String> lines) {
        return 2 * lines.stream().filter(line -> line.contains(run)).count() > lines.size()
                && lines.stream()
                        .filter(line -> line.contains(run))
                        .findFirst()
                        .filter(line -> !StringUtils.containsAny(line.replace(run, ""), run))
                        .isPresent();
    }

    /** Whether the first line and most others have a field in apostrophes, and none has one in ordinary quotes. */
    private static boolean isSingleQuoted(List<String> lines, String separator) {
        String edge = Pattern.quote(separator);
        Predicate<String> single = Pattern.compile("(?:^|" + edge + ") *'[^']*+(?:''[^']*+){0,20}' *(?:$|" + edge + ")")
                .asPredicate();
        List<String> rows =
                lines.stream().filter(line -> line.contains(separator)).toList();
        return !rows.isEmpty()
                && single.test(rows.getFirst())
                && 2 * rows.stream().filter(single).count() > rows.size()
                && rows.stream().noneMatch(line -> line.startsWith("\"") || line.contains(separator + '"'));
    }
}
