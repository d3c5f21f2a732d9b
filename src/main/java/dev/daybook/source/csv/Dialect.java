package dev.daybook.source.csv;

import static java.util.Objects.requireNonNullElse;

import dev.daybook.config.CsvFormat;
import dev.daybook.source.Padding;

/**
 * The characters that give a file its structure.
 *
 * @param isWorkbook whether the text stands for a sheet, whose rows leave out their last empty cells
 */
public record Dialect(String delimiter, char quote, char escape, boolean isWorkbook) {
    /** Follows a number or date that a workbook stores as such. It counts as padding. */
    public static final char TYPED = '\uFEFF';

    /** Used when a feed has no quote or no escape. They are Unicode noncharacters, so real text does not contain them. */
    private static final char NO_QUOTE = '\uFFFE';

    private static final char NO_ESCAPE = '\uFDD0';

    public static final Dialect WORKBOOK = new Dialect(",", '"', NO_ESCAPE, true);

    public static Dialect of(String delimiter, CsvFormat format) {
        return new Dialect(
                delimiter,
                requireNonNullElse(format.quote(), NO_QUOTE),
                requireNonNullElse(format.escape(), NO_ESCAPE),
                false);
    }

    public Dialect withQuote(char other) {
        return new Dialect(delimiter, other, escape, isWorkbook);
    }

    /** Whether the delimiter starts at a place in a text. */
    boolean delimitsAt(char[] text, int at, int end) {
        int length = delimiter.length();
        if (at < 0 || at + length > end) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            if (text[at + i] != delimiter.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    boolean isPadding(char c) {
        return Padding.matches(c) && delimiter.indexOf(c) < 0;
    }

    /** Whether the escape applies to this character. Before any other it is ordinary text, so that \N is preserved. */
    boolean isEscapable(char c) {
        return c == delimiter.charAt(0) || c == quote || c == escape || c == '\n' || c == '\r';
    }

    public boolean isConsistent() {
        return delimiter.indexOf(quote) < 0 && delimiter.indexOf(escape) < 0 && quote != escape;
    }
}
