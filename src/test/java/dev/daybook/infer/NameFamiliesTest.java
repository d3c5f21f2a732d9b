package dev.daybook.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.config.Feed;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameFamiliesTest {
    private final OddFiles odd = new OddFiles();

    private List<NameFamily> group(Stream<String> names) {
        return NameFamilies.group(
                names.map(name -> new Sample(name, Path.of("in"), Path.of(name), false))
                        .toList(),
                odd);
    }

    private List<String> patterns(String... names) {
        return group(Stream.of(names)).stream().map(NameFamily::pattern).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            s_2024-03-01.csv                                              | s_{date}.csv
            covid19-20240301.csv.gz, covid19-20240302.csv.zst             | covid19-{date:yyyyMMdd}.csv
            03-22-2020.csv                                                | {date:MM-dd-yyyy}.csv
            x 22.03.2020 (1).csv                                          | x {date:dd.MM.yyyy}.csv
            s_20240301_0930.csv                                           | s_{date:yyyyMMdd_HHmm}.csv
            staff.csv                                                     | staff.csv
            batch_20240301_001.csv, batch_20240301_002.csv                | batch_{date:yyyyMMdd}_{file_number}.csv
            batch_20240301.csv, batch_20240301_v2.csv                     | batch_{date:yyyyMMdd}{version}.csv
            stock_2024-W10.csv, stock_2024-W11.csv                        | stock_{date:YYYY-'W'ww}.csv
            x_20240229_20240301.csv, x_20240301_20240302.csv              | x_{date:yyyyMMdd}_{version}.csv
            x_2024-02-29_2024-03-01.csv, x_2024-03-01_2024-03-02.csv      | x_{date}_{version}.csv
            x_20240101_20240301.csv, x_20240101_20240302.csv              | x_20240101_{date:yyyyMMdd}.csv
            """)
    void namesOfOneFamilyGiveOnePattern(String names, String pattern) {
        assertThat(patterns(names.split(", "))).containsExactly(pattern);
        assertThat(odd.count()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"2024-W10, 2024-03-04", "2020-W53, 2020-12-28", "2025-W01, 2024-12-30"})
    void aWeekGoesByItsIsoMonday(String week, LocalDate monday) {
        Feed feed = Feed.parse("f", "file: \"s_{date:YYYY-'W'ww}.csv\"\ntable: db.t");
        assertThat(feed.naming().read("s_" + week + ".csv").orElseThrow().date())
                .isEqualTo(monday);
    }

    @Test
    void aDateWithTwoReadingsNeedsAnotherSample() {
        assertThat(patterns("03-04-2024.csv")).isEmpty();
        assertThat(odd.lines().getFirst())
                .contains("--file \"{date:dd-MM-yyyy}.csv\" or --file \"{date:MM-dd-yyyy}.csv\"");
        assertThat(patterns("03-04-2024.csv", "13-04-2024.csv")).containsExactly("{date:dd-MM-yyyy}.csv");
    }

    @Property(seed = "1", tries = 30)
    void aFewMistypedNamesAreListedAndMakeNoFeed(
            @ForAll @IntRange(min = 0, max = 5000) int start, @ForAll @IntRange(min = 10, max = 400) int days) {
        List<String> mistyped = List.of(
                "sales_2024-13-01.csv",
                "sales_2024-3-1.csv",
                "sales_20240301.csv",
                "sales_2024-03-01.csv.csv",
                "sale_2024-03-01.csv",
                "sales_2024-03-01 old.csv",
                "sales_latest.csv",
                "README.md",
                "lookup.csv");
        Stream<String> right = IntStream.range(0, days)
                .mapToObj(day -> LocalDate.of(2010, 1, 1).plusDays(start + day))
                .flatMap(day -> Stream.of("sales_" + day + ".csv", "refunds_" + day + ".csv"));
        int before = odd.count();
        assertThat(group(Stream.concat(right, mistyped.stream())))
                .allMatch(family -> family.samples().size() == days)
                .extracting(NameFamily::pattern)
                .containsExactly("refunds_{date}.csv", "sales_{date}.csv");
        assertThat(odd.count() - before).isEqualTo(mistyped.size());
    }
}
