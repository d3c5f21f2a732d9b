package dev.daybook.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigTest {
    private static final String FEED = "file: a_{date}.csv\ntable: db.a\n";

    @TempDir
    Path root;

    private Config read(String... namesAndTexts) throws IOException {
        Files.writeString(Files.createDirectories(root.resolve("hql")).resolve("q.hql"), "SELECT 1");
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            Files.writeString(
                    Files.createDirectories(root.resolve("routes")).resolve(namesAndTexts[i] + ".yaml"),
                    namesAndTexts[i + 1]);
        }
        return Config.read(new Home(root), ZoneOffset.UTC).requireValid();
    }

    @Test
    void defaults() throws IOException {
        Config config = read("a.feed", FEED, "r.report", "inputs: {a: day}\nexport: q.hql");
        Feed feed = config.feed("a");
        assertThat(feed.format())
                .isEqualTo(new CsvFormat(
                        true,
                        CsvFormat.ExtraColumns.REPORT,
                        null,
                        UTF_8,
                        '"',
                        null,
                        ',',
                        null,
                        List.of(""),
                        List.of(),
                        List.of(),
                        true,
                        true,
                        Locale.ENGLISH,
                        null));
        assertThat(feed.naming().settle()).hasSeconds(5);
        assertThat(feed.maxBadRows().allows(1, 1_000_000) || feed.allowEmpty() || feed.allowRepeats())
                .isFalse();
        assertThat(config.report("r").export().csv()).isEqualTo(new Report.Csv(',', true, "", true));
        assertThat(config.report("r").export().file().fill(LocalDate.of(2024, 3, 1)))
                .isEqualTo("r_2024-03-01.csv");
    }

    @Test
    void anUnknownKeyGetsFileLineAndTheNearestKey() throws IOException {
        assertThatThrownBy(() -> read("a.feed", FEED + "columns:\n  id: {notnul: true}"))
                .hasMessage("routes/a.feed.yaml, line 4: unknown key notnul. Did you mean notNull?");
        Files.writeString(root.resolve("application.properties"), "# x\nhive.uri=y");
        assertThatThrownBy(() -> Settings.read(new Home(root), Map.of()))
                .hasMessage("application.properties, line 2: unknown key hive.uri. Did you mean hive.url?");
    }

    @Test
    void theEnvironmentOverridesTheFile() throws IOException {
        Files.writeString(root.resolve("application.properties"), "timezone=Asia/Tokyo\nhive.timeout=5m");
        Settings settings = Settings.read(new Home(root), Map.of("TIMEZONE", "Europe/Rome"));
        assertThat(settings.timezone().getId()).isEqualTo("Europe/Rome");
        assertThat(settings.timeout()).hasMinutes(5);
    }

    @Test
    void aCycleAmongReportsIsAnError() {
        assertThatThrownBy(() -> read(
                        "x.report",
                        "inputs: {y: day}\nexport: q.hql",
                        "y.report",
                        "inputs: {x: previous}\nexport: q.hql"))
                .hasMessageContaining("x -> y -> x");
    }

    @Test
    void twoFeedsMayNotShareAPartition() {
        assertThatThrownBy(() -> read("a.feed", FEED, "b.feed", "file: b_{date}.csv\ntable: db.a"))
                .hasMessageContaining("replace each other's partitions");
    }

    @Test
    void norMayTwoDates() {
        assertThatThrownBy(() -> read("a.feed", FEED + "partition: {m: '{date:yyyyMM}'}"))
                .hasMessageContaining("two dates would share a partition");
    }

    @ParameterizedTest
    @CsvSource({
        "a_{date}.csv, A_2024-03-01.CSV",
        "a_{date}.csv, sub/a_2024-03-01 (1).csv.gz",
        "a{date:ddMMyy}.csv, a010324.csv",
        "{date:MM-dd-yyyy}_{version}.csv, 03-01-2024_v2.csv"
    })
    void namesGiveTheirDate(String pattern, String name) {
        assertThat(Feed.parse("a", "table: db.a\nfile: '" + pattern + "'")
                        .naming()
                        .read(name)
                        .orElseThrow()
                        .date())
                .isEqualTo("2024-03-01");
    }

    @Test
    void daylightSavingNeitherSkipsNorDoublesADay() {
        Schedule cadence =
                Feed.parse("a", FEED + "expect: {cron: '30 2 * * *'}").expect();
        ZoneId berlin = ZoneId.of("Europe/Berlin");
        assertThat(cadence.dueAt(LocalDate.of(2024, 3, 31), berlin)).contains(Instant.parse("2024-03-31T01:30:00Z"));
        assertThat(cadence.dueAt(LocalDate.of(2024, 10, 27), berlin)).contains(Instant.parse("2024-10-27T00:30:00Z"));
    }

    @Test
    void previousSkipsWeekendsAndHolidays() {
        Schedule cadence = Feed.parse(
                        "a", FEED + "expect: {cron: '0 5 * * 1-5', for: previous, holidays: [2024-04-01]}")
                .expect();
        assertThat(cadence.dueAt(LocalDate.of(2024, 3, 29), ZoneOffset.UTC))
                .contains(Instant.parse("2024-04-02T05:00:00Z"));
        assertThat(cadence.includes(LocalDate.of(2024, 3, 30))).isFalse();
    }

    @Test
    void theJsonSchemasListExactlyTheKeysThatAreRead() throws IOException {
        JsonNode feed = new ObjectMapper().readTree(new File("schemas/feed.schema.json"));
        JsonNode report = new ObjectMapper().readTree(new File("schemas/report.schema.json"));
        Map.of(
                        feed,
                        Feed.KEYS,
                        feed.at("/properties/columns/additionalProperties"),
                        ColumnRules.KEYS,
                        feed.at("/properties/expect"),
                        Schedule.KEYS,
                        feed.at("/properties/trailer/anyOf/0"),
                        Trailer.KEYS,
                        report,
                        ReportReader.KEYS,
                        report.at("/properties/csv"),
                        ReportReader.CSV_KEYS)
                .forEach((schema, keys) -> assertThat(schema.get("properties").fieldNames())
                        .toIterable()
                        .containsExactlyInAnyOrderElementsOf(keys));
    }
}
