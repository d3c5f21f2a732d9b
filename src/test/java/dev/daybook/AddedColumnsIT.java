package dev.daybook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.base.CrashPoint;
import dev.daybook.base.DurableFiles;
import dev.daybook.support.Result;
import dev.daybook.support.SharedHive;
import dev.daybook.support.TestHome;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class AddedColumnsIT {
    private static final String WIDER = "id,amount,2nd Price,Note\n1,20,1.50,a\n";
    private static final String ALL = "SELECT amount, c_2nd_price, note FROM DB.f";

    private static TestHome withOneDay(Path folder, String storage) {
        TestHome home = TestHome.onSharedHive(folder)
                .withFeed("extraColumns: add")
                .write(
                        "hql/ddl/1.hql",
                        "CREATE TABLE DB.f (id INT, amount INT) PARTITIONED BY (dt STRING) STORED AS " + storage);
        home.load("f_2024-03-01.csv", TestHome.amounts(10)).exits(0);
        return home;
    }

    @ParameterizedTest
    @ValueSource(strings = {"ORC", "TEXTFILE", "PARQUET", "ORC TBLPROPERTIES ('transactional'='true')"})
    void aNewColumnReachesTheTableAndOlderDatesReadItAsNull(String storage, @TempDir Path folder) {
        TestHome home = withOneDay(folder, storage);
        home.load("f_2024-03-02.csv", WIDER)
                .exits(0, "Added the column c_2nd_price DECIMAL(18,4)", "Added the column note STRING");
        assertThat(home.query(ALL)).containsExactly("10|<null>|<null>", "20|1.5000|a");

        home.load("f_2024-03-01.csv", WIDER.replace("20", "11")).exits(0);
        assertThat(home.query(ALL)).containsExactly("11|1.5000|a", "20|1.5000|a");
        home.run("rollback", "f", "--date", "2024-03-01").exits(0);
        assertThat(home.query(ALL)).containsExactly("10|<null>|<null>", "20|1.5000|a");
    }

    @Test
    void aRejectedFileOrALikelyRenameAddsNothing(@TempDir Path folder) {
        TestHome home = withOneDay(folder, "ORC");
        home.load("f_2024-03-02.csv", "id,amount,note\n1,x,a\n").exits(1, "not a number");
        home.load("f_2024-03-03.csv", "id,net_amount\n1,5\n").exits(1, "if a column was renamed");
        home.load("f_2024-03-04.csv", "id,amount,dt\n1,5,2024-03-04\n").exits(0);
        assertThat(home.query("SELECT * FROM DB.f")).containsExactly("1|10|2024-03-01", "1|5|2024-03-04");
    }

    @ParameterizedTest
    @EnumSource(names = {"COLUMN_RECORDED", "COLUMN_ADDED"})
    void aKillLeavesTheColumnAddedAndAnnounced(CrashPoint point, @TempDir Path folder) {
        TestHome home = withOneDay(folder, "ORC").write("inbox/f_2024-03-02.csv", WIDER);
        Result killed =
                home.startKillingAt(point, "daybook", "run", "--once").result().exits(137);
        Result resumed = home.run("run", "--once").exits(0);
        assertThat(home.query(ALL)).containsExactly("10|<null>|<null>", "20|1.5000|a");
        assertThat(killed.err() + resumed.err()).contains("Added the column note");
    }

    @Test
    void aRecoveredWarehouseHasTheColumnsEvenIfTheirFileWasRolledBack(@TempDir Path folder) throws IOException {
        TestHome home = withOneDay(folder, "ORC");
        home.load("f_2024-03-02.csv", WIDER).exits(0);
        home.run("rollback", "f", "--date", "2024-03-02").exits(0);
        home.load("f_2024-03-03.csv", "id,amount,2nd Price\n1,30,7\n").exits(0);
        home.hql("DROP DATABASE DB CASCADE");
        DurableFiles.deleteTree(SharedHive.warehouse().resolve(home.database + ".db"));

        home.delete("var").run("recover").exits(0);

        assertThat(home.query(ALL)).containsExactly("10|<null>|<null>", "30|7.0000|<null>");
    }
}
