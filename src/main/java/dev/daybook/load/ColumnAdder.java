package dev.daybook.load;

import static java.util.stream.Collectors.toSet;

import dev.daybook.base.CrashPoint;
import dev.daybook.config.Column;
import dev.daybook.config.CsvFormat;
import dev.daybook.config.TableName;
import dev.daybook.events.EventLog;
import dev.daybook.events.HomeEvent;
import dev.daybook.infer.NewColumns;
import dev.daybook.ledger.AddedColumns;
import dev.daybook.ledger.Delivery;
import dev.daybook.ledger.Ledger;
import dev.daybook.load.LoadStage.LoadBatch;
import dev.daybook.table.DdlActivity;
import dev.daybook.validate.ValidationRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives the table of a feed with {@code extraColumns: add} the columns that a batch's valid files bring. */
public final class ColumnAdder {
    private final Ledger ledger;
    private final EventLog events;
    private final DdlActivity ddlActivity;

    public ColumnAdder(Ledger ledger, EventLog events, DdlActivity ddlActivity) {
        this.ledger = ledger;
        this.events = events;
        this.ddlActivity = ddlActivity;
    }

    public LoadBatch addColumns(LoadBatch batch) throws IOException {
        LoadJob job = batch.job();
        if (batch.isEmpty() || job.feed().format().extraColumns() != CsvFormat.ExtraColumns.ADD) {
            return batch;
        }
        // A crash may have come between the ledger and Hive, and a recovered warehouse has only what the DDL makes.
        alterTable(job, ledger.recovery().isUnderway());
        for (Delivery delivery : batch.deliveries()) {
            Map<Column, String> headings =
                    delivery.kind() == Delivery.Kind.WITHDRAWAL ? Map.of() : newColumns(job, delivery);
            if (!headings.isEmpty()) {
                ledger.transaction(() -> headings.forEach(
                        (column, heading) -> ledger.addedColumns().add(job.feedName(), column, heading)));
                CrashPoint.COLUMN_RECORDED.reached();
                alterTable(job, false);
            }
        }
        return batch;
    }

    private Map<Column, String> newColumns(LoadJob job, Delivery delivery) throws IOException {
        Delivery.Key key = delivery.key();
        FeedMemory memory = new FeedMemory(ledger);
        ValidationRequest request = new ValidationRequest(
                job.config().home().resolve(delivery.file().path()),
                key.day(),
                key.parts(),
                memory.own(delivery),
                memory.recall(key),
                job.work().newFolder());
        return NewColumns.find(
                job.table().schema(key.day(), job.warehouse().constants()),
                job.table().table().allColumns(),
                request);
    }

    private void alterTable(LoadJob job, boolean restoresAll) {
        List<AddedColumns.Added> due = ledger.addedColumns().of(job.feedName()).stream()
                .filter(added -> restoresAll || !added.isAnnounced())
                .toList();
        Set<String> present =
                job.table().table().columns().stream().map(Column::name).collect(toSet());
        List<Column> lacking = due.stream()
                .map(AddedColumns.Added::column)
                .filter(column -> !present.contains(column.name()))
                .toList();
        TableName table = job.feed().table();
        if (!lacking.isEmpty()) {
            ddlActivity.during(Set.of(table.name()), () -> job.warehouse().addColumns(job.table(), lacking));
            CrashPoint.COLUMN_ADDED.reached();
            job.forgetTable();
        }
        List<AddedColumns.Added> news =
                due.stream().filter(added -> !added.isAnnounced()).toList();
        if (!news.isEmpty()) {
            ledger.transaction(() -> {
                news.forEach(added -> events.record(
                        new HomeEvent.ColumnAdded(job.feedName(), table, added.column(), added.heading())));
                ledger.addedColumns().markAnnounced(job.feedName());
                ledger.editions().reopenFailed();
            });
        }
    }
}
