package dev.daybook.ledger;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** What the ledger knows its feeds and reports by besides their names, so that a renamed one keeps its history. */
public final class Names {
    /** Each column that holds the name of a feed or report, as TABLE.COLUMN. */
    private static final List<String> COLUMNS = List.of(
            "feed_table.feed",
            "delivery.feed",
            "added_column.feed",
            "partition.feed",
            "partition_check.feed",
            "intent.feed",
            "change.subject",
            "cursor.subject",
            "event.subject",
            "edition.report",
            "edition_read.source",
            "report_output.report",
            "report_write.report",
            "report_identity.report",
            "wanted.report");

    private final Database database;

    Names(Database database) {
        this.database = database;
    }

    /** For each feed, its table and partitioning. */
    public Map<String, List<String>> feeds() {
        return marks("SELECT feed, target FROM feed_table", List::of);
    }

    public Map<String, List<String>> reports() {
        return marks("SELECT report, marks FROM report_identity", ColumnCodec::words);
    }

    private Map<String, List<String>> marks(String query, Function<String, List<String>> split) {
        return ImmutableMap.copyOf(
                database.list((row, context) -> Map.entry(row.getString(1), split.apply(row.getString(2))), query));
    }

    public void noteReport(String name, List<String> marks) {
        database.update("INSERT OR REPLACE INTO report_identity VALUES (?, ?)", name, ColumnCodec.words(marks));
    }

    /** Call it inside a transaction. */
    public void rename(String from, String to) {
        for (String column : COLUMNS) {
            String name = StringUtils.substringAfter(column, ".");
            database.update(
                    "UPDATE OR REPLACE " + StringUtils.substringBefore(column, ".") + " SET " + name + " = ? WHERE "
                            + name + " = ?",
                    to,
                    from);
        }
        database.update(
                "UPDATE edition SET inputs = substr(replace(' ' || inputs, ?, ?), 2) WHERE instr(' ' || inputs, ?)",
                " " + from + "@",
                " " + to + "@",
                " " + from + "@");
    }
}
