package dev.daybook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.support.TestHome;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeedMemoryIT {
    private TestHome home;

    @BeforeEach
    void makeHome(@TempDir Path folder) {
        home = TestHome.onSharedHive(folder).withFeed("");
    }

    @Test
    void eachDateKeepsTheReadingOfItsTimeThroughAChangeARollbackAndARecovery() {
        home.loadTogether(Map.of(
                        "f_2024-03-01.csv", "id;amount\n1;1,000,000\n", "f_2024-03-02.csv", "id;amount\n1;2,000\n"))
                .exits(0);
        home.load("f_2024-03-02.csv", "id;amount\n1;3,000\n").exits(0);
        home.load("f_2024-03-03.csv", "id;amount\n1;4,0\n")
                .exits(1, "it is decimal-comma, and they were decimal-point");
        home.run("reload", "f", "--date", "2024-03-03", "--reading", "amount=decimal-comma")
                .exits(0);
        home.load("f_2024-03-04.csv", "id;amount\n1;5,000\n").exits(0);
        home.load("f_2024-03-01.csv", "id;amount\n1;6,000\n")
                .exits(1, "could have a decimal mark or a thousands separator");
        home.run("rollback", "f", "--date", "2024-03-02").exits(0);

        home.delete("var").run("recover").exits(0);
        home.run("reload", "--all").exits(0);
        home.load("f_2024-03-05.csv", "id;amount\n1;7,000\n").exits(0);

        assertThat(home.query("SELECT amount FROM DB.f")).containsExactly("1000000", "2000", "4", "5", "7");
    }

    @Test
    void afterAChangeThatTheFeedsKeyDoesNotKnowAnAmbiguousFileIsRefused() {
        home.withFeed("columns: {amount: {decimal: ','}}");
        home.load("f_2024-03-01.csv", "id;amount\n1;1,000\n").exits(0);
        home.load("f_2024-03-02.csv", "id;amount\n1;2.0\n", "--reading", "amount=decimal-point")
                .exits(0, "correct decimal in the feed");
        home.load("f_2024-03-03.csv", "id;amount\n1;3,000\n").exits(1, "disagrees with its last file");
        home.withFeed("columns: {amount: {decimal: '.'}}")
                .run("reload", "f", "--from", "2024-03-01", "--to", "2024-03-03")
                .exits(0);
        assertThat(home.query("SELECT amount FROM DB.f")).containsExactly("1", "2", "3000");
    }

    @Test
    void aFileThatWasProbablyCutOffLoadsOnlyByForce() {
        home.load("f_2024-03-01.csv", "id,amount\n1,250.00\n").exits(0);
        home.load("f_2024-03-02.csv", "id,amount\n1,100.00\n2,25").exits(1, "probably cut off");
        home.run(
                        "load",
                        "--force",
                        home.root.resolve("rejected/f_2024-03-02.csv").toString())
                .exits(0);
        home.run("reload", "--all").exits(0);
        assertThat(home.amountsOn("2024-03-02")).containsExactly("100", "25");
    }

    @Test
    void aForceOverrulesOnlyTheSuspicionThatTheUserWasShown() {
        String file = home.file("f_2024-03-01.csv", "id,amount\n1,20\n2,32\n,52\n");
        home.run("load", "--force", file).exits(1, "looks like totals");
        home.run("reload", "f", "--date", "2024-03-01").exits(1, "looks like totals");
        home.run("load", "--force", file).exits(0, "3 rows");
        home.run("reload", "--all").exits(0);
    }

    @Test
    @Tag("slow")
    void eachPartHasItsOwnReading() {
        home.withFeed("file: f_{shop}_{date}.csv\nparts: {shop: [uk, de]}");
        home.load("f_uk_2024-03-01.csv", "id;amount\n1;1.0\n").exits(0);
        home.load("f_de_2024-03-01.csv", "id;amount\n1;2,0\n", "--reading", "amount=decimal-comma")
                .exits(0);
        home.load("f_uk_2024-03-02.csv", "id;amount\n1;3,000\n").exits(0);
        home.load("f_de_2024-03-02.csv", "id;amount\n1;4,000\n").exits(0);
        assertThat(home.amountsOn("2024-03-02")).containsExactlyInAnyOrder("3000", "4");
    }
}
