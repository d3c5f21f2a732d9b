package dev.daybook.table;

import dev.daybook.config.Column;
import dev.daybook.config.Feed;
import dev.daybook.config.TableName;
import dev.daybook.events.EventLog;
import dev.daybook.hive.ConstantEvaluator;
import dev.daybook.hive.HiveCatalog;
import dev.daybook.hive.HiveClient;
import dev.daybook.hive.HiveSession;
import dev.daybook.hive.TableDescription;
import dev.daybook.hql.Quoting;
import dev.daybook.hql.Statement;
import dev.daybook.ledger.Ledger;
import dev.daybook.ledger.PendingCommit;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The warehouse of the home's Hive. This is the one place that picks a writer for each kind of table. */
public final class HiveWarehouse implements Warehouse {
    private final HiveClient hive;
    private final Ledger ledger;
    private final FeedTableCatalog tables;
    private final RewriteDetector rewrites;

    public HiveWarehouse(HiveClient hive, Ledger ledger, FeedTableCatalog tables) {
        this.rewrites = new RewriteDetector(ledger, new EventLog(ledger), tables, hive);
        this.hive = hive;
        this.ledger = ledger;
        this.tables = tables;
    }

    @Override
    public Session open() {
        return new LazySession();
    }

    private final class LazySession implements Session {
        private final ConstantEvaluator constants = new ConstantEvaluator(this::connection);
        private @Nullable HiveSession connection;

        private HiveSession connection() {
            if (connection == null) {
                connection = hive.connect();
            }
            return connection;
        }

        @Override
        public FeedTable describe(Feed feed) {
            return tables.current(connection(), feed);
        }

        @Override
        public boolean confirmDates(Feed feed, Set<LocalDate> days) {
            return tables.confirm(connection(), feed, days);
        }

        @Override
        public PartitionFileCheck.State inspectFiles(Feed feed, LocalDate day) throws IOException {
            return rewrites.inspect(feed, day, this::connection);
        }

        @Override
        public boolean holdsAsLoaded(Feed feed, LocalDate day) throws IOException {
            return confirmDates(feed, Set.of(day))
                    && new PartitionFileCheck(ledger, hive.warehouse())
                            .isSurelyIntact(describe(feed), day, connection());
        }

        @Override
        public void readColumn(FeedTable table, String column, LocalDate day, Consumer<String> reader) {
            connection()
                    .query(
                            Statement.internal("SELECT " + Quoting.identifier(column) + " FROM "
                                    + table.table().name().hql() + HiveCatalog.where(table.valuesOn(day))),
                            rows -> {
                                while (rows.next()) {
                                    Optional.ofNullable(rows.plainText(0)).ifPresent(reader);
                                }
                            });
        }

        @Override
        public void addColumns(FeedTable table, List<Column> columns) {
            new HiveCatalog(connection()).addColumns(table.table(), columns);
        }

        @Override
        public String queryOfView(TableName view) {
            return new HiveCatalog(connection()).queryOfView(view.hql());
        }

        @Override
        public ConstantEvaluator constants() {
            return constants;
        }

        @Override
        public TableWriter writerFor(FeedTable table) {
            return writerFor(table.table());
        }

        @Override
        public Optional<TableWriter> writerFor(TableName table) {
            return new HiveCatalog(connection()).describe(table).map(this::writerFor);
        }

        private TableWriter writerFor(TableDescription table) {
            HiveCatalog catalog = new HiveCatalog(connection());
            if (table.isTransactional()) {
                return new AcidTableWriter(table, catalog, hive, ledger);
            }
            return table.takesPlainOrc()
                    ? new OrcTableWriter(table, catalog, hive.warehouse(), ledger)
                    : new ConvertingTableWriter(table, catalog, hive, ledger);
        }

        @Override
        public void discard(PendingCommit planned) throws IOException {
            if (!planned.folder().isEmpty()) {
                hive.warehouse().deleteFolder(planned.folder());
            }
        }

        @Override
        public void close() {
            if (connection != null) {
                connection.close();
            }
        }
    }
}
