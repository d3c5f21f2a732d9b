package dev.daybook;

import static dev.daybook.support.CrashHome.DAY;

import dev.daybook.base.CrashPoint;
import dev.daybook.support.CrashHome;
import dev.daybook.support.TestHome;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills the real process with SIGKILL at every crash point, for each kind of table. */
@Tag("slow")
class CrashIT {
    private static final String ACID = "ORC TBLPROPERTIES ('transactional'='true')";

    /** The work during which a point is reached. */
    private enum Scenario {
        NEW_DDL,
        ZIP,
        BAD_FILE,
        /** A part is delivered, and then that delivery is rolled back. */
        CORRECTION_AND_ROLLBACK,
        CORRECTION,
        WITHDRAWAL,
        RESTATEMENT,
        /** It needs a home of the first format, so RenameIT kills there. */
        UPGRADE,
        /** It needs a feed that adds columns, so AddedColumnsIT kills there. */
        NEW_COLUMN
    }

    /** A new point does not compile until it is listed here. */
    private static Scenario scenarioOf(CrashPoint point) {
        return switch (point) {
            case DDL_RUN -> Scenario.NEW_DDL;
            case COLUMN_RECORDED, COLUMN_ADDED -> Scenario.NEW_COLUMN;
            case VERSION_COPIED -> Scenario.UPGRADE;
            case ZIP_UNPACKED, FILE_REGISTERED -> Scenario.ZIP;
            case FILE_REJECTED -> Scenario.BAD_FILE;
            case FILE_READ,
                    COMMIT_RECORDED,
                    FOLDER_WRITTEN,
                    FOLDER_RECORDED,
                    FOLDER_MOVED,
                    HIVE_CHANGED,
                    COMMIT_CONFIRMED -> Scenario.CORRECTION_AND_ROLLBACK;
            case ORIGINAL_MOVED -> Scenario.CORRECTION;
            case PARTITION_DROPPED, REPORT_REMOVED -> Scenario.WITHDRAWAL;
            case EDITION_BEGUN,
                    DATE_EMPTIED,
                    SCRIPT_RUN,
                    EXPORTED,
                    OLD_REPORT_ARCHIVED,
                    REPORT_MOVED,
                    REPORT_CONFIRMED -> Scenario.RESTATEMENT;
        };
    }

    private CrashHome home;
    private int kills;

    @ParameterizedTest
    @ValueSource(strings = {"ORC", "TEXTFILE", ACID})
    void aKillAtAnyPointLosesAndDoublesNothing(String storage, @TempDir Path folder) {
        home = new CrashHome(TestHome.onSharedHive(folder), storage);
        home.deliverZip(DAY);
        for (CrashPoint point : CrashPoint.values()) {
            // A transactional table has no draft folder to move.
            if (point != CrashPoint.FOLDER_MOVED || !storage.equals(ACID)) {
                visit(point);
            }
        }
        System.out.println("Killed Daybook " + kills + " times at crash points");
    }

    private void visit(CrashPoint point) {
        switch (scenarioOf(point)) {
            case NEW_DDL -> killDuringRun(point);
            case ZIP -> {
                home.deliverZip(DAY);
                killDuringRun(point);
            }
            case BAD_FILE -> {
                home.deliverBadFile();
                killDuringRun(point);
            }
            case CORRECTION_AND_ROLLBACK -> {
                Integer before = home.amountOf(DAY, "a");
                correct(point);
                home.expect(DAY, "a", before);
                killDuringRollback(point, DAY);
            }
            case CORRECTION -> correct(point);
            case WITHDRAWAL -> withdraw(point);
            case RESTATEMENT -> {
                // The points come in the pipeline's order, so the slower report is there only for these.
                home.withTotals();
                if (point == CrashPoint.EDITION_BEGUN) {
                    home.files.run("run", "--once").exits(0);
                }
                correct(point);
            }
            case UPGRADE, NEW_COLUMN -> {}
        }
    }

    private void correct(CrashPoint point) {
        home.deliverPart(DAY, "a");
        killDuringRun(point);
    }

    /** A date loses its partition with its last part, and its reports with any part. */
    private void withdraw(CrashPoint point) {
        String date = LocalDate.parse(DAY).plusDays(point.ordinal()).toString();
        if (point == CrashPoint.REPORT_REMOVED) {
            home.deliverPart(date, "a");
            home.recoverAndVerify();
        }
        home.deliverPart(date, "b");
        home.recoverAndVerify();
        home.expect(date, "b", null);
        killDuringRollback(point, date);
    }

    private void killDuringRun(CrashPoint point) {
        kill(point, "run", "--once");
    }

    private void killDuringRollback(CrashPoint point, String date) {
        kill(point, "rollback", "f", "--date", date);
    }

    private void kill(CrashPoint point, String... command) {
        home.killAt(point, command);
        kills++;
        home.recoverAndVerify();
    }
}
