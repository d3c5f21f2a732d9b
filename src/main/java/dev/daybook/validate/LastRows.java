package dev.daybook.validate;

import dev.daybook.source.csv.RecordBlock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.commons.io.function.Uncheck;

/** The last few rows of a file, among which its totals would be. */
final class LastRows {
    static final int COUNT = 4;

    /** A row of data, good or bad. Its fields are parsed again only if it stays among the last. */
    record Row(RecordBlock block, int record, boolean isGood) {
        FilePreview.Line line() {
            return new FilePreview.Line(block.line(record), block.raw(record), Uncheck.get(() -> block.fields(record)));
        }
    }

    private final Deque<Row> rows = new ArrayDeque<>();

    void add(Row row) {
        rows.addFirst(row);
        if (rows.size() > COUNT) {
            rows.removeLast();
        }
    }

    /** The very last row comes first. */
    List<Row> fromEnd() {
        return List.copyOf(rows);
    }
}
