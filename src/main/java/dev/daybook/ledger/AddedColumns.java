package dev.daybook.ledger;

import dev.daybook.config.Column;
import java.util.List;

/** The columns that {@code extraColumns: add} has given to the feeds' tables. Each is recorded before Hive is told. */
public final class AddedColumns {
    /** {@code isAnnounced} is set once Hive is known to have the column. */
    public record Added(Column column, String heading, boolean isAnnounced) {}

    private final Database database;

    AddedColumns(Database database) {
        this.database = database;
    }

    /** In the order in which they were added. */
    public List<Added> of(String feed) {
        return database.list(
                (row, context) -> new Added(
                        new Column(row.getString("name"), row.getString("type")),
                        row.getString("heading"),
                        row.getBoolean("announced")),
                "SELECT * FROM added_column WHERE feed = ? ORDER BY id",
                feed);
    }

    public void add(String feed, Column column, String heading) {
        database.update("DELETE FROM added_column WHERE feed = ? AND name = ?", feed, column.name());
        database.update(
                "INSERT INTO added_column (feed, name, type, heading) VALUES (?, ?, ?, ?)",
                feed,
                column.name(),
                column.type(),
                heading);
    }

    public void markAnnounced(String feed) {
        database.update("UPDATE added_column SET announced = 1 WHERE feed = ?", feed);
    }
}
