package dev.daybook.load;

import dev.daybook.base.DaybookException;
import dev.daybook.config.Config;
import dev.daybook.config.Feed;
import dev.daybook.config.WorkDirectory;
import dev.daybook.events.ProgressReporter;
import dev.daybook.table.FeedTable;
import dev.daybook.table.PreparedTables;
import dev.daybook.table.TableLock;
import dev.daybook.table.Warehouse;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One pass of the load route over one feed. It holds what the steps share, until it is closed. */
public final class LoadJob implements Closeable {
    private final PreparedTables tables;
    private final String feedName;
    private final Warehouse.Session warehouse;
    private final ProgressReporter.Progress progress;
    private final WorkDirectory work;
    private final TableLock.Permit permit;
    private @Nullable FeedTable table;

    LoadJob(
            PreparedTables tables,
            String feedName,
            Warehouse.Session warehouse,
            ProgressReporter.Progress progress,
            TableLock.Permit permit) {
        this.tables = tables;
        this.feedName = feedName;
        this.warehouse = warehouse;
        this.progress = progress;
        this.work = new WorkDirectory(tables.config().home());
        this.permit = permit;
    }

    Config config() {
        return tables.config();
    }

    boolean isUpToDateWith(PreparedTables now) {
        return now.config().isSameInstance(config())
                && now.stoppedByDdl().keySet().equals(tables.stoppedByDdl().keySet());
    }

    String feedName() {
        return feedName;
    }

    /** Throws the reason if the feed cannot be loaded at present. */
    Feed feed() {
        DaybookException failedDdl = tables.stoppedByDdl().get(feedName);
        if (failedDdl != null) {
            throw failedDdl;
        }
        if (!config().feeds().containsKey(feedName)
                && config().errorOf(feedName).isEmpty()) {
            throw DaybookException.usage("There is no routes/" + feedName + ".feed.yaml any more. Put it back.");
        }
        return config().feed(feedName);
    }

    /** The feed's table, as Hive described it when this job first asked. */
    FeedTable table() {
        if (table == null) {
            table = warehouse.describe(feed());
        }
        return table;
    }

    /** Call it after changing the table. */
    void forgetTable() {
        table = null;
    }

    Warehouse.Session warehouse() {
        return warehouse;
    }

    ProgressReporter.Progress progress() {
        return progress;
    }

    WorkDirectory work() {
        return work;
    }

    @Override
    public void close() throws IOException {
        try (permit;
                work;
                progress) {
            warehouse.close();
        }
    }
}
