package dev.daybook;

import static dev.daybook.support.TestHome.amounts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.support.Running;
import dev.daybook.support.TestHome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InboxIT {
    private TestHome home;

    @BeforeEach
    void makeHome(@TempDir Path folder) {
        home = TestHome.onSharedHive(folder);
    }

    @Test
    void eachFileEndsWhereItBelongs() {
        home.withFeed("")
                .write("inbox/sub/F_2024-03-01.CSV", amounts(1, 2))
                .write("inbox/f_2024-03-02.csv", "id,amount\n1,x\n")
                .write("inbox/f_2024-02-30.csv", amounts(3))
                .write("inbox/f_2024-03-03.csv", "")
                .write("inbox/${who}'s.csv", "x")
                .write("inbox/.f_2024-03-04.csv", "x");
        Stream.of("tmp", "part", "filepart", "crdownload")
                .forEach(suffix -> home.write("inbox/f_2024-03-05.csv." + suffix, "x"));

        home.run("run", "--once")
                .exits(
                        1,
                        "Loaded sub/F_2024-03-01.CSV: 2 rows",
                        "1 row: amount is not a number",
                        "date in the name is impossible",
                        "matches no feed",
                        "the file is empty");

        assertThat(home.query("SELECT * FROM DB.f")).containsExactly("1|1|2024-03-01", "2|2|2024-03-01");
        assertThat(home.files("archive")).containsExactly("f/2024-03-01/F_2024-03-01.CSV");
        assertThat(home.files("inbox")).hasSize(5);
        assertThat(home.files("rejected")).hasSize(8).contains("${who}'s.csv", "f_2024-02-30.csv.errors.csv");
        assertThat(home.read("rejected/f_2024-03-02.csv.errors.csv"))
                .isEqualTo("line,column,value,reason\n2,amount,x,is not a number\n");
        assertThat(home.run("status", "--date", "2024-03-02").out())
                .contains("f 2024-03-02: rejected", "daybook reload f --date 2024-03-02");
        assertThat(home.run("status", "--date", "2024-03-05", "--json").out()).contains("\"state\" : \"uploading\"");
    }

    @Test
    void aFileWaitsForItsDoneFile() {
        home.withFeed("ready: {doneFile: '{name}.done'}").write("inbox/f_2024-03-01.csv", amounts(1));
        home.run("run", "--once").exits(0, "Left inbox/f_2024-03-01.csv");
        home.write("inbox/f_2024-03-01.csv.done", "").run("run", "--once").exits(0, "Loaded");
        assertThat(home.files("inbox")).isEmpty();
    }

    @Test
    void eachMemberOfAZipIsAFileAndItsNameLeadsNowhere() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (String name : List.of("f_2024-03-01.csv", "../../f_2024-03-02.csv", "__MACOSX/._f_2024-03-01.csv")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(amounts(name.length()).getBytes(UTF_8));
            }
        }
        Path inbox = Files.createDirectories(home.withFeed("").root.resolve("inbox"));
        Files.write(inbox.resolve("march.zip"), bytes.toByteArray());
        Files.write(inbox.resolve("cut.zip"), Arrays.copyOf(bytes.toByteArray(), 200));

        home.run("run", "--once").exits(1, "Rejected cut.zip: the file is truncated");

        assertThat(home.query("SELECT amount FROM DB.f")).containsExactly("16", "22");
        assertThat(home.files("archive"))
                .containsExactly(
                        "f/2024-03-01/f_2024-03-01.csv", "f/2024-03-02/f_2024-03-02.csv", "zip.files/march.zip");
        assertThat(home.files("var/spool")).isEmpty();
    }

    @Test
    void partsAddUpAndTheReportWaitsForAll() {
        home.write(
                        "hql/ddl/1.hql",
                        "CREATE EXTERNAL TABLE DB.f (store STRING, id INT, amount INT) PARTITIONED BY (dt STRING) STORED AS ORC")
                .withListing()
                .write(
                        "routes/f.feed.yaml",
                        "file: f_{store}_{date}.csv\nparts: {store: [north, south]}\ntable: DB.f\nkey: id");
        home.load("f_north_2024-03-01.csv", amounts(1)).exits(0);
        assertThat(home.files("reports")).isEmpty();
        home.load("f_south_2024-03-01.csv", amounts(2)).exits(1, "repeats a key", "of another part");
        home.load("f_SOUTH_2024-03-01.csv", "id,amount\n7,2\n").exits(0, "Wrote reports/r_2024-03-01.csv: 2 rows");
        home.load("f_north_2024-03-01.csv", amounts(3, 4)).exits(0, "Restated");
        assertThat(home.query("SELECT store, amount FROM DB.f"))
                .containsExactlyInAnyOrder("north|3", "north|4", "south|2");
    }

    @Test
    void aReferringFileWaitsAndIsTriedAgainWhenTheOtherFeedChanges() {
        home.withFeed("columns: {id: {references: people.id}}")
                .write("routes/people.feed.yaml", "file: people_{date}.csv\ntable: DB.people")
                .write(
                        "hql/ddl/2.hql",
                        "CREATE EXTERNAL TABLE DB.people (id BIGINT) PARTITIONED BY (dt STRING) STORED AS ORC");
        home.load("f_2024-03-05.csv", amounts(5, 6)).exits(0, "is waiting. It refers to people 2024-03-05 or earlier");
        home.load("people_2024-03-01.csv", "id\n1\n").exits(0);
        assertThat(home.read("rejected/f_2024-03-05.csv.errors.csv")).contains("3,id,2,is not in people.id");
        home.load("people_2024-03-04.csv", "id\n1\n2\n").exits(0, "Loaded f_2024-03-05.csv");
        assertThat(home.amountsOn("2024-03-05")).containsExactly("5", "6");
        assertThat(home.files("rejected")).isEmpty();
    }

    @Test
    void rowsSetAsideAreKeptWhole() {
        home.withFeed("maxBadRows: 1")
                .load("f_2024-03-01.csv", "id,amount\n1,5\n2,five\n")
                .exits(0, "1 row into", "1 row set aside");
        assertThat(home.read("rejected/f_2024-03-01.csv.rows.csv")).isEqualTo("id,amount\n2,five\n");
    }

    @Test
    void anotherDatesRowsNeedForce() {
        home.withFeed("").load("f_2024-03-01.csv", amounts(1)).exits(0);
        home.load("f_2024-03-02.csv", amounts(1)).exits(1, "same as those of 2024-03-01");
        home.load("f_2024-03-02.csv", amounts(1), "--force").exits(0, "Loaded");
    }

    @Test
    void aWriterThatStallsAndGoesOnEndsWithItsWholeFileLoaded() throws IOException {
        home.withFeed("").withListing().write("inbox/.keep", "");
        try (Running service = home.start("run");
                OutputStream stalling = Files.newOutputStream(home.root.resolve("inbox/f_2024-03-01.csv"));
                OutputStream empty = Files.newOutputStream(home.root.resolve("inbox/f_2024-03-02.csv"))) {
            stalling.write(amounts(1).getBytes(UTF_8));
            service.awaitMessage("Wrote reports/r_2024-03-01.csv").awaitMessage("the file is empty");
            stalling.write("2,2\n".getBytes(UTF_8));
            empty.write(amounts(9).getBytes(UTF_8));
            service.awaitMessage("Restated reports/r_2024-03-01.csv").awaitMessage("Wrote reports/r_2024-03-02.csv");
        }
        assertThat(home.read("reports/r_2024-03-01.csv") + home.read("reports/r_2024-03-02.csv"))
                .isEqualTo("1\n2\n9\n");
        assertThat(home.files("archive/f"))
                .containsExactly("2024-03-01/f_2024-03-01.csv", "2024-03-02/f_2024-03-02.csv");
        assertThat(home.files("rejected")).isEmpty();
    }

    @Test
    void checkLoadsNothingAndNeedsNoHiveOnceItHasSeenTheTable() {
        home.withFeed("columns: {amount: {references: g.id}}").write("routes/g.feed.yaml", "table: DB.f");
        String file = home.file("f_2024-03-01.csv", "amount;id\n1e2;1\n");
        assertThat(home.run("check", file, "--print")
                        .exits(0, "Not checked: references of amount")
                        .out())
                .isEqualTo("id,amount\n1,100\n");
        home.environment.put("HIVE_PASSWORD", "wrong");
        home.run("check", home.file("f_2024-03-02.csv", "id,amount\n1,x\n"))
                .exits(1, "would be rejected", "Line 2: \"x\"");
        assertThat(home.query("SHOW PARTITIONS DB.f")).isEmpty();
        assertThat(home.files("rejected")).isEmpty();
    }

    @Test
    void filesOfOneZipOrCommandNeverReplaceEachOther() throws IOException {
        Path file = Path.of(home.withFeed("").file("both.zip", ""));
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (String name : List.of("east/f_2024-03-01.csv", "north/f_2024-03-01.csv")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(amounts(name.length()).getBytes(UTF_8));
            }
        }
        home.run("load", file.toString()).exits(1, "one would replace the other");
        home.run(
                        "load",
                        home.file("a.csv", amounts(1)),
                        home.file("b.csv", amounts(2)),
                        "--feed",
                        "f",
                        "--date",
                        "2024-03-01")
                .exits(2, "one would replace the other");
        assertThat(home.query("SHOW PARTITIONS DB.f")).isEmpty();
        assertThat(home.files("var/spool")).isEmpty();
    }

    @Test
    void aDoneFileThatCameTooEarlyStillEndsWithTheWholeFile() throws IOException {
        home.withFeed("ready: {doneFile: '{stem}.done', settle: 200ms}").write("inbox/f_2024-03-01.done", "");
        try (OutputStream stalling = Files.newOutputStream(home.root.resolve("inbox/f_2024-03-01.csv"))) {
            stalling.write("id,amount\n1,2".getBytes(UTF_8));
            home.run("run", "--once").exits(0, "Loaded");
            stalling.write("50\n".getBytes(UTF_8));
        }
        home.run("run", "--once").exits(0, "Corrected");
        assertThat(home.amountsOn("2024-03-01")).containsExactly("250");
    }
}
