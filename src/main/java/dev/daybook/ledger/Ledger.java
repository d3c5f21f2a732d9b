package dev.daybook.ledger;

import dev.daybook.config.Home;
import java.time.Clock;
import java.time.Instant;
import java.util.function.Supplier;

/** A home's ledger. Ids and versions start at 1, so 0 means none. */
public final class Ledger implements AutoCloseable {
    private final Database database;
    private final Clock clock;

    public Ledger(Home home, Clock clock) {
        this(Database.open(home, false), clock);
    }

    private Ledger(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Opens a separate read-only connection, which never blocks the pipeline's writes. */
    public static Ledger forReading(Home home, Clock clock) {
        return new Ledger(Database.open(home, true), clock);
    }

    public Instant now() {
        return clock.instant();
    }

    public SourceFiles sourceFiles() {
        return new SourceFiles(database, clock);
    }

    public Deliveries deliveries() {
        return new Deliveries(database, clock);
    }

    public AddedColumns addedColumns() {
        return new AddedColumns(database);
    }

    public Partitions partitions() {
        return new Partitions(database, changes());
    }

    public PendingCommits pendingCommits() {
        return new PendingCommits(database, folders());
    }

    public WrittenFolders folders() {
        return new WrittenFolders(database, clock);
    }

    public Editions editions() {
        return new Editions(database, clock, changes(), reads());
    }

    public EditionReads reads() {
        return new EditionReads(database);
    }

    public ReportOutputs outputs() {
        return new ReportOutputs(database, reads());
    }

    public ViewDefinitions views() {
        return new ViewDefinitions(database);
    }

    public PartitionChecks partitionChecks() {
        return new PartitionChecks(database);
    }

    public Names names() {
        return new Names(database);
    }

    public RecoveryState recovery() {
        return new RecoveryState(database);
    }

    public ChangeLog changes() {
        return new ChangeLog(database, clock);
    }

    public TableHistory catalog() {
        return new TableHistory(database);
    }

    public CommandRequests requests() {
        return new CommandRequests(database);
    }

    public Journal journal() {
        return new Journal(database, clock);
    }

    public Blockers blockers() {
        return new Blockers(database);
    }

    public Activities activities() {
        return new Activities(database);
    }

    public Outbox outbox() {
        return new Outbox(database, clock);
    }

    public LifetimeTotals newTotals() {
        return new LifetimeTotals(database);
    }

    /** Call this after DDL has run. Tables are described again, and failed or postponed work is retried. */
    public void tablesChanged() {
        transaction(() -> {
            catalog().distrustDescriptions();
            deliveries().retryNow();
            editions().reopenFailed();
        });
    }

    public void transaction(Runnable work) {
        database.transaction(() -> {
            work.run();
            return true;
        });
    }

    /** Runs the work in a transaction. On a read-only connection, it sees a consistent snapshot of the ledger. */
    public <T> T inTransaction(Supplier<T> work) {
        return database.transaction(work);
    }

    @Override
    public void close() {
        database.close();
    }
}
