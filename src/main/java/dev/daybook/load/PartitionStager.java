package dev.daybook.load;

import dev.daybook.base.CrashPoint;
import dev.daybook.ledger.Ledger;
import dev.daybook.ledger.PendingCommit;
import dev.daybook.load.LoadStage.StagedBatch;
import dev.daybook.load.LoadStage.ValidatedBatch;
import dev.daybook.table.TableWriter;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Records a commit for each validated date, and then puts its files into the warehouse. No reader sees them yet. */
public final class PartitionStager {
    private final Ledger ledger;

    public PartitionStager(Ledger ledger) {
        this.ledger = ledger;
    }

    public StagedBatch stage(ValidatedBatch validated) throws IOException {
        LoadJob job = validated.batch().job();
        List<ValidatedPartition> partitions = validated.partitions();
        if (partitions.isEmpty()) {
            return new StagedBatch(validated.batch(), List.of());
        }
        TableWriter writer = job.warehouse().writerFor(job.table());
        List<PendingCommit> planned = writer.plan(
                job.table(),
                partitions.stream().map(ValidatedPartition::asChange).toList());
        ledger.transaction(() -> {
            planned.forEach(ledger.pendingCommits()::open);
            partitions.stream()
                    .flatMap(partition -> partition.deliveries().stream())
                    .forEach(accepted -> {
                        long id = accepted.delivery().id();
                        ledger.deliveries().publishing(id, accepted.stats(), accepted.previous(), accepted.findings());
                        ledger.deliveries().setConventions(id, accepted.conventions());
                    });
        });
        CrashPoint.COMMIT_RECORDED.reached();

        Map<PendingCommit, TableWriter.StagedFolder> folders = new LinkedHashMap<>();
        for (int index = 0; index < planned.size(); index++) {
            job.progress().show("Publishing " + job.feedName(), index, planned.size());
            folders.put(
                    planned.get(index),
                    writer.stage(planned.get(index), partitions.get(index).files()));
        }
        CrashPoint.FOLDER_WRITTEN.reached();
        ledger.transaction(() -> folders.forEach(
                (commit, folder) -> ledger.pendingCommits().written(commit, folder.location(), folder.files())));
        CrashPoint.FOLDER_RECORDED.reached();
        return new StagedBatch(validated.batch(), ledger.pendingCommits().of(job.feedName()));
    }
}
