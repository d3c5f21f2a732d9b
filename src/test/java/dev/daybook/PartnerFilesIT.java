package dev.daybook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.support.Result;
import dev.daybook.support.Running;
import dev.daybook.support.Tars;
import dev.daybook.support.TestHome;
import dev.daybook.support.Workbooks;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Containers, workbooks and untidy folders, through the commands. */
@Tag("slow")
class PartnerFilesIT {
    private TestHome home;
    private Path folder;

    @BeforeEach
    void makeHome(@TempDir Path temporary) {
        folder = temporary;
        home = TestHome.onSharedHive(folder);
    }

    @Test
    void theMembersThatNoFeedTakesAreNotedOnce() throws IOException {
        Map<String, String> members = new TreeMap<>(
                Map.of("f_2024-03-01.csv", TestHome.amounts(1), "in/f_2024-03-02.csv", TestHome.amounts(2)));
        IntStream.range(0, 11).forEach(other -> members.put("other" + other + ".txt", "x"));
        Result result = home.withFeed("")
                .deliverZip("day.zip", members)
                .run("run", "--once")
                .exits(0);
        assertThat(result.err()).containsOnlyOnce("Left out 11 files of day.zip");
        assertThat(home.files("rejected")).isEmpty();
        assertThat(home.files("var/spool")).isEmpty();
        assertThat(home.has("archive/zip.files/day.zip")).isTrue();

        home.run("load", home.file("day.tar", Tars.of(Map.of("f_2024-03-03.csv", TestHome.amounts(3), "README", "x"))))
                .exits(0);
        home.run("load", home.file("none.zip", Workbooks.zip(Map.of("a.txt", "x"))))
                .exits(1, "none of its files", "a.txt");
        home.run("load", home.file("f_2024-03-04.csv.pgp", HexFormat.of().parseHex("85010c03a1b2")))
                .exits(1, "PGP");
        assertThat(home.query("SELECT amount FROM DB.f")).containsExactly("1", "2", "3");
    }

    @Test
    void anUntidyFolderGoesToItsTablesWithAddAndLoad() throws IOException {
        for (int day = 10; day < 20; day++) {
            home.file(
                    "sales_2024-03-" + day + ".csv",
                    "shop;net\nLeeds;" + day + ",50\nYork;1.000,25\nAll shops;1.0" + day + ",75\n");
        }
        home.file("sales_2024-13-01.csv", "shop;net\nLeeds;1\n");
        home.file("sales_2024-03-20.csv.csv", "shop;net\nLeeds;1\n");
        home.file("sales_2024-03-21.csv", "shop;net\nKöln;1\n".getBytes(ISO_8859_1));
        home.file("batch_20240301_001.csv", "id,n\n1,5\n");
        home.file("batch_20240301_002.csv", "id,n\n2,6\n");
        home.file(
                "export.zip",
                Workbooks.zip(Map.of(
                        "stock_2024-W10.csv",
                        "id,n\n1,7\n",
                        "stock_2024-W11.csv",
                        "id,n\n1,8\n",
                        "notes.txt",
                        "Hello")));
        String samples = folder.resolve("outside").toString();

        home.run("add", samples, "--database", "DB")
                .exits(
                        0,
                        "sales_2024-13-01.csv",
                        "sales_2024-03-20.csv.csv",
                        "notes.txt",
                        "sales_2024-03-21.csv: the text is not valid UTF-8");
        assertThat(home.files("routes"))
                .containsExactly(".keep", "batch.feed.yaml", "sales.feed.yaml", "stock.feed.yaml");
        home.run("load", samples).exits(1, "Rejected sales_2024-03-21.csv");

        assertThat(home.query("SELECT count(*), sum(net) FROM DB.sales")).containsExactly("20|10152.5000");
        assertThat(home.query("SELECT n, dt FROM DB.batch")).containsExactlyInAnyOrder("5|2024-03-01", "6|2024-03-01");
        assertThat(home.query("SELECT n, dt FROM DB.stock")).containsExactly("7|2024-03-04", "8|2024-03-11");
    }

    @Test
    void aTableThatHoldsNothingYetCanBeRedefinedWhileRunIsUp() {
        try (Running service = home.withFeed("").start("run")) {
            service.awaitMessage("Ran hql/ddl/1.hql");
            home.write("hql/ddl/1.hql", home.read("hql/ddl/1.hql").replace("amount INT", "amount DECIMAL(9,2)"));
            service.awaitMessage("Read the changes");
            home.load("f_2024-03-01.csv", "id,amount\n1,2.50\n").exits(0);

            home.write("hql/ddl/1.hql", home.read("hql/ddl/1.hql").replace("DECIMAL(9,2)", "STRING"));
            service.awaitMessage("its table holds data");
        }
        assertThat(home.amountsOn("2024-03-01")).containsExactly("2.50");
    }

    private String printed(String file) {
        return home.start("check", "--print", "--feed", "f", "--date", "2024-03-01", file)
                .result()
                .exits(0)
                .out();
    }

    private void withWorkbookFeed() {
        home.write("routes/f.feed.yaml", "file: f_{date}.xlsx\ntable: DB.f")
                .write(
                        "hql/ddl/1.hql",
                        "CREATE EXTERNAL TABLE DB.f (id INT, note STRING, price DECIMAL(12,3), day DATE) PARTITIONED BY (dt STRING) STORED AS ORC");
    }

    /** LibreOffice made the workbook from the CSV file beside it. */
    @Test
    void aWorkbookSavedByLibreOfficeHasTheRowsOfItsCsv() {
        withWorkbookFeed();
        Path saved = Path.of("src/test/resources/workbooks").toAbsolutePath();
        assertThat(printed(saved.resolve("libreoffice.xlsx").toString()))
                .hasLineCount(7)
                .isEqualTo(printed(saved.resolve("libreoffice.csv").toString()));
    }

    @Test
    void aMillionRowsLoadInTheLaunchersHeap() throws IOException {
        withWorkbookFeed();
        Path file = folder.resolve("f_2024-03-01.xlsx");
        StringBuilder csv = new StringBuilder("id,note,price,day\n");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook workbook = new Workbook(out, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Data");
            List<String> names = List.of("id", "note", "price", "day");
            names.forEach(name -> sheet.value(0, names.indexOf(name), name));
            for (int row = 1; row <= 1_000_000; row++) {
                LocalDate day = LocalDate.ofEpochDay(row % 20_000);
                sheet.value(row, 0, row);
                sheet.value(row, 1, "a text of its own, " + row);
                sheet.value(row, 2, row / 1000.0);
                sheet.value(row, 3, day);
                sheet.style(row, 3).format("dd/mm/yyyy").set();
                csv.append(
                        row + ",\"a text of its own, " + row + "\"," + BigDecimal.valueOf(row, 3) + "," + day + "\n");
                if (row % 10_000 == 0) {
                    sheet.flush();
                }
            }
        }

        home.start("load", file.toString()).result().exits(0, "1,000,000 rows");

        assertThat(home.query("SELECT count(*), sum(price) FROM DB.f")).containsExactly("1000000|500000500.000");
        assertThat(printed(file.toString()).contentEquals(csv)).isTrue();
    }
}
