package dev.daybook.validate;

import dev.daybook.source.csv.Dialect;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Maps a table's columns to the fields of a file.
 *
 * @param header the header as sent; null if the file has none
 * @param fields for each column of the table, the index of its field, or {@link #ABSENT}
 * @param width the number of fields in a full row
 * @param fewest the smallest number of fields that a row may have
 * @param usualWidth the number of fields in most rows, which exceeds the width if they have trailing separators
 * @param firstRows the first rows below the header
 * @param unknown the headings that name no column, by the index of their field
 */
record ColumnMapping(
        Dialect dialect,
        long firstDataLine,
        FilePreview.@Nullable Line header,
        List<Integer> fields,
        int width,
        int fewest,
        int usualWidth,
        List<FilePreview.Line> firstRows,
        Map<Integer, String> unknown,
        List<String> notes) {
    static final int ABSENT = -1;

    /** Whether the header and the rows both go on past the last heading, so that a value there has a column without a name. */
    boolean hasUnnamedEnd() {
        return header != null && usualWidth > width && header.fields().size() == usualWidth;
    }

    /** Whether this column of the table can be missing from a row that has a valid number of fields. */
    boolean mayLack(int column) {
        return fields.get(column) == ABSENT || fields.get(column) >= fewest;
    }

    /**
     * Whether a row's extra trailing separators could mean that one value contains an unquoted separator, which has
     * shifted the later cells one place to the right.
     */
    boolean mayBeShifted(List<String> cells, List<SingleValueParser> probes) {
        BiPredicate<Integer, String> accepts = (field, cell) ->
                !fields.contains(field) || probes.get(fields.indexOf(field)).accepts(cell);
        for (int split = width - 2; split >= 0 && accepts.test(split + 1, cells.get(split + 2)); split--) {
            if (!cells.get(split + 1).isEmpty()
                    && accepts.test(split, cells.get(split) + dialect.delimiter() + cells.get(split + 1))) {
                return true;
            }
        }
        return false;
    }
}
