package dev.daybook.validate;

import dev.daybook.base.MessageText;
import dev.daybook.config.CsvFormat;
import dev.daybook.source.csv.Fields;
import dev.daybook.source.csv.FileRejectedException;
import dev.daybook.source.csv.Limits;
import dev.daybook.source.csv.RecordBlock;
import dev.daybook.source.csv.ValidationError;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the rows whose fields do not line up with the columns. Each reading thread has its own instance. */
final class RowShapeCheck {
    private final ColumnMapping layout;
    private final List<SingleValueParser> probes;
    private final boolean leavesOutUnnamed;
    private boolean sawUnnamedValue;

    RowShapeCheck(FeedSchema schema, ColumnMapping layout) {
        this.layout = layout;
        this.probes = schema.probes();
        this.leavesOutUnnamed =
                layout.hasUnnamedEnd() && schema.feed().format().extraColumns() != CsvFormat.ExtraColumns.REJECT;
    }

    /** Whether a value was left out because its column has no name. */
    boolean sawUnnamedValue() {
        return sawUnnamedValue;
    }

    /** Returns what is wrong with a row, as the words that follow "the row", or null. */
    @Nullable
    String fault(RecordBlock block, int record, Fields fields) {
        int count = fields.count();
        int width = layout.width();
        if (block.form(record) == RecordBlock.Form.BROKEN) {
            return "has a stray quote; a value that holds a quote needs quotes around it, and its own doubled";
        }
        if (count == width && count == layout.usualWidth()) {
            return null;
        }
        if (count > Limits.COLUMNS) {
            throw new FileRejectedException(
                    block.line(record),
                    "the row has more than " + MessageText.count(Limits.COLUMNS, "field") + ", which is the limit");
        }
        if (count < layout.fewest()) {
            refuseIfTruncated(block, record, fields);
            return has(count);
        }
        if (IntStream.range(width, count).anyMatch(field -> !fields.isEmpty(field))) {
            boolean isUnnamed = leavesOutUnnamed && count == layout.usualWidth();
            sawUnnamedValue |= isUnnamed;
            return isUnnamed
                    ? null
                    : has(count)
                            + (layout.dialect().isWorkbook() ? "" : "; a value that holds the separator needs quotes");
        }
        if (count > layout.usualWidth()
                && (layout.mayBeShifted(fields.texts(), probes) || splitsQuotes(block.raw(record)))) {
            return has(count)
                    + "; either a value that holds the separator lacks quotes, or the row has a stray separator at its end";
        }
        // If an unnamed column has values, a row that is one field short may have lost any separator.
        boolean shortByOne = count == width
                && count < layout.usualWidth()
                && layout.fewest() == width
                && (fields.isEmpty(width - 1)
                        || layout.firstRows().stream().anyMatch(row -> row.filledWidth() > width));
        return shortByOne ? "has fewer fields than the other rows, which end in a separator" : null;
    }

    /** A separator among the doubled quotes at the end of a value makes an empty field of them. */
    private boolean splitsQuotes(String row) {
        return row.contains('"' + layout.dialect().delimiter() + "\"\"");
    }

    private static void refuseIfTruncated(RecordBlock block, int record, Fields fields) {
        if (block.lacksLineEnd(record) && !TotalsWords.startsWithLabel(fields.texts())) {
            throw new FileRejectedException(new ValidationError(
                    block.line(record),
                    "",
                    block.raw(record),
                    "the file ends in the middle of a row, so it is truncated; send it again",
                    fields.count() == 1 && block.raw(record).contains(" ")
                            ? SkipAdvice.ifNotData(block.raw(record))
                            : ""));
        }
    }

    private String has(int count) {
        return "has " + MessageText.count(count, "field") + " where the "
                + (layout.header() == null ? "table" : "header") + " has " + layout.width();
    }
}
