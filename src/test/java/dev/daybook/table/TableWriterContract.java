package dev.daybook.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.config.Conventions;
import dev.daybook.ledger.Ledger;
import dev.daybook.ledger.PendingCommit;
import dev.daybook.support.TestHome;
import dev.daybook.validate.FileValidator;
import dev.daybook.validate.OrcRowSink;
import dev.daybook.validate.ValidationRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every {@link TableWriter} promises. The table has an id and an amount, and is partitioned by dt. */
abstract class TableWriterContract {
    static final LocalDate DAY = LocalDate.of(2024, 3, 1);

    @TempDir
    Path folder;

    Ledger ledger;
    Warehouse.Session session;
    FeedTable table;

    /** What a reader sees, in ascending order. */
    abstract List<Long> amountsOn(LocalDate day);

    @AfterEach
    void closeSession() {
        session.close();
        ledger.close();
    }

    private TableWriter writer() {
        return session.writerFor(table.table().name()).orElseThrow();
    }

    /** Plans and stages as the load route does. No amounts stand for a withdrawal. */
    private PendingCommit stage(LocalDate day, int... amounts) throws IOException {
        TableWriter writer = writer();
        PendingCommit planned = writer.plan(table, List.of(new TableWriter.Change(day, amounts.length > 0, List.of())))
                .get(0);
        ledger.pendingCommits().open(planned);
        TableWriter.StagedFolder staged = writer.stage(planned, amounts.length == 0 ? List.of() : orcFilesOf(amounts));
        ledger.pendingCommits().written(planned, staged.location(), staged.files());
        PendingCommit commit = ledger.pendingCommits().of(table.feed().name()).get(0);
        ledger.pendingCommits().close(commit);
        return commit;
    }

    private List<Path> orcFilesOf(int... amounts) throws IOException {
        Path work = Files.createTempDirectory(folder, "work");
        OrcRowSink orc = new OrcRowSink(table.schema(), work, "part-" + work.getFileName());
        Path csv = Files.writeString(work.resolve("f.csv"), TestHome.amounts(amounts));
        FileValidator.read(
                        table.schema(),
                        new ValidationRequest(csv, DAY, Map.of(), Conventions.NONE, Conventions.NONE, work),
                        orc,
                        bytes -> {})
                .close();
        return orc.written();
    }

    private void commit(PendingCommit staged) throws IOException {
        assertThat(writer().commit(List.of(staged))).containsExactly(staged);
    }

    @Test
    void stagedRowsAreSeenOnlyOnceCommittedAndThenReplaceAllTheOldOnes() throws IOException {
        PendingCommit first = stage(DAY, 1, 2);
        assertThat(amountsOn(DAY)).isEmpty();
        commit(first);
        assertThat(amountsOn(DAY)).containsExactly(1L, 2L);

        PendingCommit correction = stage(DAY, 3);
        assertThat(amountsOn(DAY)).containsExactly(1L, 2L);
        assertThat(writer().inspect(correction)).isNotEqualTo(TableWriter.CommitState.COMMITTED);
        commit(correction);
        commit(correction);
        assertThat(amountsOn(DAY)).containsExactly(3L);
        assertThat(writer().inspect(correction)).isNotEqualTo(TableWriter.CommitState.NOT_COMMITTED);
    }

    @Test
    void aWithdrawalRemovesOnlyItsOwnDateAndIsSafeToRepeat() throws IOException {
        commit(stage(DAY, 1));
        commit(stage(DAY.plusDays(1), 2));
        PendingCommit withdrawal = stage(DAY);
        commit(withdrawal);
        commit(withdrawal);

        assertThat(amountsOn(DAY)).isEmpty();
        assertThat(amountsOn(DAY.plusDays(1))).containsExactly(2L);
    }

    @Test
    void theRowsOfAnAbortedCommitNeverAppear() throws IOException {
        writer().abort(stage(DAY, 1));
        assertThat(amountsOn(DAY)).isEmpty();

        commit(stage(DAY, 2));
        assertThat(amountsOn(DAY)).containsExactly(2L);
    }
}
