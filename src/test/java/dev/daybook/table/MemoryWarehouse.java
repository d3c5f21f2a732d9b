package dev.daybook.table;

import static org.assertj.core.api.Assertions.fail;

import dev.daybook.base.DaybookException;
import dev.daybook.config.Column;
import dev.daybook.config.Feed;
import dev.daybook.config.TableName;
import dev.daybook.hive.ConstantEvaluator;
import dev.daybook.hive.TableDescription;
import dev.daybook.ledger.Ledger;
import dev.daybook.ledger.PendingCommit;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;

/** Tables of an id and an amount, held in memory. One whose name starts with "flat" has no partitions. */
public final class MemoryWarehouse implements Warehouse {
    private static final Configuration HADOOP = new Configuration(false);

    static {
        // A file system that Hadoop cached here would be used by other tests in this JVM.
        HADOOP.setBoolean("fs.file.impl.disable.cache", true);
    }

    private record Place(TableName table, Map<String, String> values) {}

    private record Row(long id, long amount) {}

    /** Whatever is asked of one of these tables fails with its exception. */
    public final Map<String, DaybookException> failures = new ConcurrentHashMap<>();

    private final Ledger ledger;
    private final Map<String, List<Row>> folders = new ConcurrentHashMap<>();
    private final Map<Place, String> locations = new ConcurrentHashMap<>();

    public MemoryWarehouse(Ledger ledger) {
        this.ledger = ledger;
    }

    /** What a reader sees on a date, in ascending order. */
    public List<Long> amounts(TableName table, LocalDate day) {
        return rows(table, day).stream().map(Row::amount).sorted().toList();
    }

    private List<Row> rows(TableName table, LocalDate day) {
        return folders.getOrDefault(locations.getOrDefault(placeOf(table, day), ""), List.of());
    }

    private static Place placeOf(TableName table, LocalDate day) {
        return new Place(table, table.name().startsWith("flat") ? Map.of() : Map.of("dt", day.toString()));
    }

    private void failIfBroken(TableName table) {
        if (failures.containsKey(table.name())) {
            throw failures.get(table.name());
        }
    }

    @Override
    public Session open() {
        return new Session() {
            @Override
            public FeedTable describe(Feed feed) {
                failIfBroken(feed.table());
                Map<String, String> description = new LinkedHashMap<>();
                description.put("column.id", "int");
                description.put("column.amount", "int");
                placeOf(feed.table(), LocalDate.EPOCH)
                        .values()
                        .keySet()
                        .forEach(name -> description.put("partition." + name, "string"));
                description.put("Location:", "memory");
                TableDescription table =
                        new TableDescription(feed.table(), description).completed(List.of(), Optional.empty());
                ledger.catalog().describe(feed.name(), FeedTableCatalog.identity(feed), table.description());
                return FeedTable.of(feed, table);
            }

            @Override
            public boolean confirmDates(Feed feed, Set<LocalDate> days) {
                return days.stream().allMatch(day -> locations.containsKey(placeOf(feed.table(), day)));
            }

            @Override
            public PartitionFileCheck.State inspectFiles(Feed feed, LocalDate day) {
                return PartitionFileCheck.State.INTACT;
            }

            @Override
            public void addColumns(FeedTable table, List<Column> columns) {
                throw new UnsupportedOperationException("Tables in memory keep their columns");
            }

            @Override
            public String queryOfView(TableName view) {
                throw new UnsupportedOperationException("It has no views.");
            }

            @Override
            public boolean holdsAsLoaded(Feed feed, LocalDate day) {
                return confirmDates(feed, Set.of(day));
            }

            @Override
            public void readColumn(FeedTable table, String column, LocalDate day, Consumer<String> reader) {
                rows(table.table().name(), day)
                        .forEach(row -> reader.accept(String.valueOf(column.equals("id") ? row.id() : row.amount())));
            }

            @Override
            public ConstantEvaluator constants() {
                return new ConstantEvaluator(() -> fail("These tables have no defaults"));
            }

            @Override
            public TableWriter writerFor(FeedTable table) {
                return new MemoryTableWriter();
            }

            @Override
            public Optional<TableWriter> writerFor(TableName table) {
                return Optional.of(new MemoryTableWriter());
            }

            @Override
            public void discard(PendingCommit planned) {
                folders.remove(planned.folder());
            }

            @Override
            public void close() {}
        };
    }

    private final class MemoryTableWriter implements TableWriter {
        @Override
        public boolean batchesDates() {
            return true;
        }

        @Override
        public boolean keepsStagedFolders() {
            return true;
        }

        @Override
        public List<PendingCommit> plan(FeedTable table, List<Change> changes) {
            return changes.stream()
                    .map(change -> table.commitOf(
                            change, change.hasRows() ? UUID.randomUUID().toString() : "", ""))
                    .toList();
        }

        @Override
        public StagedFolder stage(PendingCommit planned, List<Path> orcFiles) throws IOException {
            List<Row> rows = new ArrayList<>();
            for (Path file : orcFiles) {
                read(file, rows);
            }
            folders.put(planned.folder(), rows);
            return new StagedFolder(planned.folder(), List.of());
        }

        @Override
        public List<PendingCommit> commit(List<PendingCommit> staged) {
            for (PendingCommit commit : staged) {
                failIfBroken(commit.table());
                locations.compute(
                        new Place(commit.table(), commit.values()),
                        (place, old) -> commit.folder().isEmpty() ? null : commit.folder());
            }
            return staged;
        }

        @Override
        public CommitState inspect(PendingCommit staged) {
            return staged.folder().equals(locations.getOrDefault(new Place(staged.table(), staged.values()), ""))
                    ? CommitState.COMMITTED
                    : CommitState.NOT_COMMITTED;
        }

        @Override
        public void abort(PendingCommit staged) {
            folders.remove(staged.folder());
        }
    }

    private static void read(Path file, List<Row> rows) throws IOException {
        try (Reader reader = OrcFile.createReader(
                        new org.apache.hadoop.fs.Path(file.toUri()), OrcFile.readerOptions(HADOOP));
                RecordReader records = reader.rows()) {
            VectorizedRowBatch batch = reader.getSchema().createRowBatch();
            while (records.nextBatch(batch)) {
                for (int row = 0; row < batch.size; row++) {
                    rows.add(new Row(valueAt(batch, 0, row), valueAt(batch, 1, row)));
                }
            }
        }
    }

    private static long valueAt(VectorizedRowBatch batch, int column, int row) {
        return ((LongColumnVector) batch.cols[column]).vector[batch.cols[column].isRepeating ? 0 : row];
    }
}
