package dev.daybook.table;

import dev.daybook.config.Column;
import dev.daybook.config.Feed;
import dev.daybook.config.TableName;
import dev.daybook.hive.ConstantEvaluator;
import dev.daybook.ledger.PendingCommit;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The feeds' tables, as loads and reports see them. Tests of the pipeline's rules use one that is held in memory. */
public interface Warehouse {
    /** It connects only when it is first asked something. */
    Session open();

    /** One job's use of the warehouse. */
    interface Session extends AutoCloseable {
        /** The feed's table as it is now. What has changed in it is noted in the ledger. */
        FeedTable describe(Feed feed);

        /** Returns whether the table still has all these dates. Those that someone dropped no longer count as loaded. */
        boolean confirmDates(Feed feed, Set<LocalDate> days);

        /** Compares a date's files with what the ledger knows. One that others have rewritten gets a new version. */
        PartitionFileCheck.State inspectFiles(Feed feed, LocalDate day) throws IOException;

        /** Whether Hive surely still shows the very rows that Daybook loaded for a date. */
        boolean holdsAsLoaded(Feed feed, LocalDate day) throws IOException;

        /** Reads the values that a column holds on a date, leaving out NULLs. */
        void readColumn(FeedTable table, String column, LocalDate day, Consumer<String> reader);

        /** Appends columns to the table and to all its partitions. */
        void addColumns(FeedTable table, List<Column> columns);

        String queryOfView(TableName view);

        ConstantEvaluator constants();

        TableWriter writerFor(FeedTable table);

        /** For the table as it is now. It is empty if the table no longer exists. */
        Optional<TableWriter> writerFor(TableName table);

        /** Deletes what was written for a commit whose staging never finished. */
        void discard(PendingCommit planned) throws IOException;

        @Override
        void close();
    }
}
