package dev.daybook;

import static dev.daybook.support.TestHome.amounts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.daybook.config.Home;
import dev.daybook.ledger.Ledger;
import dev.daybook.support.Result;
import dev.daybook.support.Running;
import dev.daybook.support.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Something slow or broken stops only what depends on it, with a real Hive and real processes. */
@Tag("slow")
class IndependenceIT {
    private static final String SLEEP =
            "SELECT max(reflect('java.lang.Thread', 'sleep', CAST(%d + 0 * id AS BIGINT))) FROM DB.f";
    private static final String CREATE_G =
            "CREATE EXTERNAL TABLE DB.g (id INT, amount INT) PARTITIONED BY (dt STRING) STORED AS ";
    private static final String FEED_G = "file: g_{date}.csv\ntable: DB.g\nready: {settle: 200ms}\n";

    private TestHome home;

    @BeforeEach
    void makeHome(@TempDir Path folder) {
        home = TestHome.onSharedHive(folder)
                .withFeed("")
                .withListing()
                .write("hql/ddl/2.hql", CREATE_G + "ORC")
                .write("routes/g.feed.yaml", FEED_G);
    }

    private void awaitRunningReport() {
        try (Ledger ledger = Ledger.forReading(new Home(home.root), Clock.systemUTC())) {
            await().atMost(Running.LONGEST_WAIT)
                    .until(() -> !ledger.editions().unfinished("r").isEmpty());
        }
    }

    @Test
    void whileAReportSleepsForTenMinutesFilesLoadAndAlertsGoOut() {
        home.atNoon()
                .write("hql/r.hql", SLEEP.formatted(600_000))
                .write("hql/ddl/2.hql", CREATE_G + "TEXTFILE")
                .write("routes/alerts.camel.yaml", """
                        - from: {uri: 'direct:file-rejected', steps: [{log: rejected}]}
                        - from: {uri: 'direct:overdue', steps: [{log: overdue}]}""")
                .write("inbox/f_2024-03-01.csv", amounts(1));
        try (Running service = home.start("run").awaitMessage("Loaded f_")) {
            awaitRunningReport();
            home.write("routes/g.feed.yaml", FEED_G + "expect: {cron: '* * * * *'}");
            System.out.println(home.load("g_2024-03-01.csv", amounts(2))
                    .exits(0, "Loaded g_2024-03-01.csv")
                    .err());
            home.write("inbox/g_2024-03-02.csv", "id,amount\n1,x\n");

            service.awaitMessage("to direct:file-rejected").awaitMessage("to direct:overdue");
            assertThat(service.stop().exits(0).err()).doesNotContain("reports/r_", "Report r");
        }
    }

    @Test
    void runTakesOverFromACommandWhoseRouteHangs() {
        home.write(
                        "routes/send.camel.yaml",
                        "- from: {uri: 'direct:report-written', steps: [{delay: {constant: '600000', asyncDelayed: false}}]}")
                .write("application.properties", "camel.main.shutdownTimeout=1");
        try (Running command = home.start("load", home.file("f_2024-03-01.csv", amounts(1)))
                        .awaitMessage("Wrote");
                Running service =
                        home.write("inbox/g_2024-03-01.csv", amounts(2)).start("run")) {
            service.awaitMessage("Loaded g_2024-03-01.csv");
            command.result().exits(0);
        }
    }

    @Test
    void aCommandFinishesItsReportBeforeItHandsOverAndLoadsFromTheInboxMeanwhile() {
        home.write("hql/r.hql", SLEEP.formatted(20_000));
        try (Running command =
                home.start("load", home.file("f_2024-03-01.csv", amounts(1))).awaitMessage("Loaded")) {
            awaitRunningReport();
            try (Running once = home.write("inbox/g_2024-03-01.csv", amounts(2)).start("run", "--once")) {
                assertThat(once.result().exits(0).err()).containsSubsequence("Loaded g_", "Wrote reports/r_");
                command.result().exits(0, "Wrote reports/r_");
            }
        }
    }

    @Test
    void aReportIsBuiltAgainIfDdlChangedOneOfItsTablesWhileItRan() {
        home.write("hql/ddl/3.hql", "CREATE TABLE DB.factor AS SELECT 2 AS n")
                .write(
                        "hql/r.hql",
                        "CREATE TEMPORARY TABLE seen AS SELECT n FROM DB.factor;\n"
                                + "SELECT reflect('java.lang.Thread', 'sleep', CAST(if(n = 2, 15000, 0) AS BIGINT)), n FROM seen")
                .write("inbox/f_2024-03-01.csv", amounts(1));
        try (Running service = home.start("run").awaitMessage("Loaded f_")) {
            awaitRunningReport();
            home.write("hql/ddl/4.hql", "INSERT OVERWRITE TABLE DB.factor SELECT 3");
            assertThat(service.awaitMessage("Wrote").err()).contains("changed while the report ran");
        }
        assertThat(home.read("reports/r_2024-03-01.csv")).endsWith(",3\n");
    }

    @Test
    void editedOrFailingDdlStopsOnlyTheFeedsOfItsTables() {
        // An empty table would be redefined.
        home.load("g_2024-02-01.csv", amounts(9)).exits(0);
        home.write("hql/ddl/2.hql", CREATE_G + "PARQUET")
                .write("hql/ddl/3.hql", "CREATE TABLE DB.unused (id NO_SUCH_TYPE)")
                .write("hql/ddl/4.hql", "ALTER TABLE DB.g ADD COLUMNS (note STRING)")
                .write("hql/ddl/5.hql", "CREATE TABLE DB.other (id INT)");

        assertThat(home.load("f_2024-03-01.csv", amounts(1))
                        .exits(0, "Ran hql/ddl/5.hql", "Wrote")
                        .err())
                .doesNotContain("4.hql");
        home.load("g_2024-03-01.csv", amounts(2))
                .exits(2, "is waiting", "hql/ddl/2.hql, line 1: this statement changed");
        assertThat(home.run("status").out())
                .contains("hql/ddl/2.hql, line 1", "This holds up g.", "hql/ddl/3.hql, line 1");

        home.write("hql/ddl/2.hql", CREATE_G + "ORC")
                .write("hql/ddl/3.hql", "")
                .write("routes/g.feed.yaml", FEED_G + "columns: {note: {mayBeAbsent: true}}");
        home.run("run", "--once").exits(0, "Ran hql/ddl/4.hql", "Loaded g_2024-03-01.csv");
    }

    @Test
    void aFolderThatCannotBeReadOrWrittenIsNamedAndStopsNoOther() throws IOException {
        home.write("inbox/closed/g_2024-03-01.csv", amounts(1))
                .write("inbox/fixed/g_2024-03-02.csv", amounts(2))
                .write("inbox/f_2024-03-01.csv", amounts(3));
        permit("inbox/closed", "---------");
        permit("inbox/fixed", "r-xr-xr-x");

        home.startWithoutPrivileges("run", "--once").result().exits(3, "Wrote reports/r_2024-03-01.csv");
        assertThat(home.run("status").out()).contains("inbox/closed may not be read", "inbox/fixed may not be changed");

        permit("inbox/closed", "rwx------");
        permit("inbox/fixed", "rwx------");
        home.run("run", "--once").exits(0, "Loaded closed/g_2024-03-01.csv", "Loaded fixed/g_2024-03-02.csv");
        assertThat(home.run("status").out()).contains("Nothing needs attention");
    }

    private void permit(String folder, String permissions) throws IOException {
        Files.setPosixFilePermissions(home.root.resolve(folder), PosixFilePermissions.fromString(permissions));
    }

    @Test
    void statusNamesAFullDisk() {
        List<String> ownMounts = List.of("unshare", "--map-root-user", "--mount", "sh", "-c");
        Function<String, Result> withSmallDisk = then -> home.start(
                        Stream.concat(
                                        ownMounts.stream(),
                                        Stream.of(
                                                "mount -t tmpfs -o size=2m none \"$3/archive\" && " + then,
                                                "sh",
                                                Path.of("daybook")
                                                        .toAbsolutePath()
                                                        .toString()))
                                .toList(),
                        "status")
                .result();
        home.write("archive/.keep", "");
        Result withRoom = withSmallDisk.apply("exec \"$@\"");
        assumeTrue(withRoom.exitCode() == 0, "This machine does not let a test mount a small disk");

        assertThat(withRoom.out()).contains("Nothing needs attention");
        assertThat(withSmallDisk
                        .apply("cat /dev/zero > \"$3/archive/filler\"; exec \"$@\"")
                        .out())
                .contains("The disk is full under archive/.")
                .doesNotContain("Nothing needs attention");
    }
}
