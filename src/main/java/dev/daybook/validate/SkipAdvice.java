package dev.daybook.validate;

import dev.daybook.config.YamlText;
import java.util.List;
import java.util.regex.Pattern;

/** Writes the {@code skip} pattern that drops one line and its like, and no row of data. */
public final class SkipAdvice {
    private static final int LONGEST_LINE = 300;
    private static final Pattern PIECE = Pattern.compile("(?<digits>\\d+)|(?<sign>[\\\\.^$|?*+()\\[\\]{}])");

    private SkipAdvice() {}

    /** The whole line must match. Only its numbers may differ, as a date or a page number does from file to file. */
    public static String patternFor(String line) {
        return "^" + PIECE.matcher(line).replaceAll(piece -> piece.group("digits") == null ? "\\\\$0" : "\\\\d+") + "$";
    }

    /** It is empty for a line without a word, whose pattern would match rows too. */
    static String ifNotData(String line) {
        return line.length() > LONGEST_LINE || line.chars().noneMatch(Character::isLetter)
                ? ""
                : "if it is not data, add to skip: " + YamlText.list(List.of(patternFor(line)));
    }
}
