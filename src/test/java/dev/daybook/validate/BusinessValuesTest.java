package dev.daybook.validate;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.base.DaybookException;
import dev.daybook.config.Feed;
import dev.daybook.support.Reading;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BusinessValuesTest {
    private static Reading cell(String type, String keys, String value) {
        return Reading.of(
                "id int; v " + type,
                "locale: de\ncolumns: {v: {" + requireNonNullElse(keys, "") + "}}",
                "id|v\n1|" + value + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            decimal(8,2) |                                  | $12.50                   | 12.50
            decimal(8,2) |                                  | 12,50 €                  | 12.50
            decimal(8,2) |                                  | -$1,234.50               | -1234.50
            decimal(8,2) |                                  | $   (3.10)               | -3.10
            decimal(8,2) |                                  | (3.10)                   | -3.10
            decimal(8,2) |                                  | CHF 1'200.00             | 1200.00
            decimal(8,2) | negative: CR                     | 12.50 CR                 | -12.50
            decimal(8,2) | negative: CR                     | 12.50Dr                  | 12.50
            decimal(8,4) | format: percent                  | 5%                       | 0.0500
            decimal(8,4) | format: percent-points           | -5,5 %                   | -5.5000
            string       |                                  | ="0012"                  | 0012
            int          |                                  | "=""0012""\"             | 12
            timestamp    | format: epoch-seconds            | 1709269200               | 2024-03-01 05:00:00
            timestamp    | format: epoch-millis             | -1500                    | 1969-12-31 23:59:58.5
            date         | format: excel-serial             | 45352                    | 2024-03-01
            timestamp    | format: excel-serial             | 45352.4305555556         | 2024-03-01 10:20:00
            date         |                                  | 1 Okt 2024               | 2024-10-01
            date         |                                  | 1. März 2024             | 2024-03-01
            date         |                                  | 1-Oct-2024               | 2024-10-01
            date         | format: d MMM yyyy               | 1 Okt. 2024              | 2024-10-01
            date         | format: M/d/yy, yearsFrom: 1950  | 4/15/91                  | 1991-04-15
            date         | format: M/d/y, yearsFrom: 1950   | 4/15/49                  | 2049-04-15
            date         | format: M/d/y                    | 4/15/1991                | 1991-04-15
            date         | format: M/d/yy, matchesDate: yes | 3/1/24                   | 2024-03-01
            timestamp    |                                  | 2024-03-01 24:00         | 2024-03-02 00:00:00
            timestamp    |                                  | 2024-02-29T24:00:00      | 2024-03-01 00:00:00
            timestamp    | format: yyyy-MM-dd kk:mm         | 2024-03-01 24:00         | 2024-03-02 00:00:00
            timestamp    | format: yyyy-MM-dd HH:mm z       | 2024-07-01 12:00 EST     | 2024-07-01 17:00:00
            timestamp    | format: yyyy-MM-dd HH:mm z       | 2024-11-03 01:30 PST     | 2024-11-03 09:30:00
            timestamp    |                                  | 2024-11-03 01:30 PDT     | 2024-11-03 08:30:00
            timestamp    | zone: Europe/London              | 2024-07-01 12:00 BST     | 2024-07-01 12:00:00
            timestamp    | zone: Asia/Kolkata               | 2024-07-01 12:00 IST     | 2024-07-01 12:00:00
            timestamp    | zoneNames: {BST: "+01:00"}       | 2024-07-01 12:00 BST     | 2024-07-01 11:00:00
            timestamp    | format: yyyy-MM-dd HH:mm z       | 2024-07-01 12:00 Europe/Paris | 2024-07-01 10:00:00
            """)
    void valuesAreReadAsBusinessesWriteThem(String type, String keys, String written, String value) {
        cell(type, keys, written).loads("1," + value + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decimal(8,2) |                            | 12.50 CR             | columns.v.negative
            decimal(8,2) | negative: CR               | -12.50 CR            | not a number
            decimal(8,2) |                            | (-3.10)              | not a number
            decimal(8,2) |                            | 12 LBS               | not a number
            decimal(8,2) |                            | 5%                   | columns.v.format: percent
            date         | format: M/d/yy             | 4/15/91              | yearsFrom
            date         | format: M/d/y              | 4/15/91              | yearsFrom
            date         | format: M/d/yy, yearsFrom: 1900 | 2/29/00         | exists
            date         |                            | 2024-03-01 24:00     | time of day
            date         |                            | 1 août 2024          | locale
            date         | format: excel-serial       | 60                   | exists
            timestamp    | format: yyyy-MM-dd kk:mm   | 2024-03-01 24:30     | exists
            timestamp    | format: yyyy-MM-dd HH:mm z | 2024-07-01 12:00 BST | several meanings
            timestamp    | format: yyyy-MM-dd HH:mm z | 2024-07-01 12:00 IST | several meanings
            timestamp    | zone: Europe/Berlin        | 2024-07-01 12:00 IST | several meanings
            timestamp    |                            | 2024-07-01 12:00 AMT | zoneNames
            """)
    void whatHasNoCertainValueIsRefused(String type, String keys, String written, String reason) {
        cell(type, keys, written).isRejected(reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HH:mm:SS", "KK:mm", "mm:ss", "HH:ss", "HH:MM", "HH:mm:ss.nnn", "a"})
    void aFormatThatWouldDropPartOfATimeIsRefusedWithTheFeed(String time) {
        assertThatThrownBy(() ->
                        Feed.parse("f", "file: f.csv\ntable: db.t\ncolumns: {v: {format: 'yyyy-MM-dd " + time + "'}}"))
                .hasMessageContainingAll("line 3", "lose part of the time");
    }

    @Test
    void aSecondCurrencyIsABadRowWhereverItIsRead() {
        String rows = "1;$5\n".repeat(30_000);
        Reading reading = Reading.of("id int; v int", "maxBadRows: 1", "id;v\n" + rows + "2;7 €\n3;6\n")
                .loads("1,5\n".repeat(30_000) + "3,6\n");
        assertThat(reading.errors()).contains("30002,v,7 €", "is in €, but the column is in $");
    }

    @Test
    void aColumnsNullsLeaveTheOthersAlone() {
        String file = "country,v\n\"NA\",5\nDE,NA\n";
        Reading.of("country string; v int", "", file).isRejected("columns.v.nulls: [\"\", \"NA\"]");
        Reading.of("country string; v int", "columns: {v: {nulls: ['', NA]}}", file)
                .loads("NA,5\nDE,\n");
    }

    /** Java's own formats write the amounts. */
    @Property(seed = "1", tries = 300)
    void anyAmountComesBackFromAnyCountrysCurrencyFormat(
            @ForAll @LongRange(min = -99_999_999_999L, max = 99_999_999_999L) long cents,
            @ForAll("countries") String country,
            @ForAll boolean accounting) {
        BigDecimal amount = BigDecimal.valueOf(cents, 2);
        String written = java.text.NumberFormat.getCurrencyInstance(
                        Locale.forLanguageTag(country + (accounting ? "-u-cf-account" : "")))
                .format(amount);
        cell("decimal(14,2)", "", written).loads("1," + amount.toPlainString() + "\n");
    }

    @Provide
    Arbitrary<String> countries() {
        return Arbitraries.of(
                "en-US", "en-GB", "en-IN", "de-DE", "fr-FR", "it-IT", "es-ES", "nl-NL", "pt-BR", "pl-PL", "sv-SE",
                "cs-CZ", "de-CH");
    }

    @Property(seed = "2", tries = 300)
    void anyDateComesBackFromAnyLanguagesMonthNames(
            @ForAll @IntRange(min = -20_000, max = 40_000) int epochDay,
            @ForAll("countries") String country,
            @ForAll boolean isShort,
            @ForAll boolean hasFormat) {
        LocalDate day = LocalDate.ofEpochDay(epochDay);
        String pattern = isShort ? "d MMM yyyy" : "d MMMM yyyy";
        Reading.of(
                        "id int; v date",
                        "locale: " + country + (hasFormat ? "\ncolumns: {v: {format: " + pattern + "}}" : ""),
                        "id,v\n1,"
                                + DateTimeFormatter.ofPattern(pattern, Locale.forLanguageTag(country))
                                        .format(day) + "\n")
                .loads("1," + day + "\n");
    }

    @Property(seed = "3", tries = 200)
    void anyInstantComesBackFromItsZonesAbbreviationAndFromItsEpoch(
            @ForAll @LongRange(min = 1_200_000_000, max = 2_000_000_000) long second, @ForAll("zones") ZoneId zone) {
        Instant instant = Instant.ofEpochSecond(second);
        String utc = "1," + DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").format(instant.atOffset(ZoneOffset.UTC))
                + "\n";
        String pattern = "dd MMM yyyy HH:mm:ss z";
        cell(
                        "timestamp",
                        "format: " + pattern,
                        DateTimeFormatter.ofPattern(pattern, Locale.US).format(instant.atZone(zone)))
                .loads(utc);
        cell("timestamp", "format: [usual, epoch-seconds]", String.valueOf(second))
                .loads(utc);
    }

    @Property(seed = "4", tries = 100)
    void aTwoDigitYearLiesInItsHundredYearsAndADayEndsAt24(
            @ForAll @IntRange(min = 1900, max = 2000) int from, @ForAll @IntRange(min = 0, max = 36_523) int days) {
        LocalDate day = LocalDate.of(from, 1, 1).plusDays(days);
        cell(
                        "timestamp",
                        "format: M/d/yy HH:mm, yearsFrom: " + from,
                        DateTimeFormatter.ofPattern("M/d/yy").format(day) + " 24:00")
                .loads("1," + day.plusDays(1) + " 00:00:00\n");
    }

    @Property(seed = "5", tries = 200)
    void aFormatIsRefusedOrKeepsTheTimeThatItShows(@ForAll("timeLetters") List<String> letters) {
        String pattern = "yyyy-MM-dd " + String.join(":", letters);
        LocalDateTime time = LocalDateTime.of(2024, 3, 1, 17, 41, 29);
        try {
            Reading reading = cell(
                    "timestamp",
                    "format: '" + pattern + "'",
                    DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(time));
            reading.loads("1,2024-03-01 17:" + (letters.contains("mm") ? "41" : "00")
                    + (letters.contains("ss") ? ":29" : ":00") + "\n");
        } catch (DaybookException refusal) {
            assertThat(refusal).hasMessageContaining("format cannot be");
        }
    }

    @Provide
    Arbitrary<List<String>> timeLetters() {
        return Arbitraries.of("HH", "kk", "KK", "hh", "mm", "ss", "SS", "a")
                .list()
                .uniqueElements()
                .ofMinSize(1)
                .ofMaxSize(4);
    }

    @Property(seed = "6", tries = 50)
    void aPercentageOrAMarkedAmountKeepsItsDigits(@ForAll @IntRange(min = 1, max = 99_999) int hundredths) {
        BigDecimal value = BigDecimal.valueOf(hundredths, 2);
        cell("decimal(9,4)", "format: percent", value + "%")
                .loads("1," + BigDecimal.valueOf(hundredths, 4).toPlainString() + "\n");
        cell("decimal(9,2)", "negative: DR", value + " DR").loads("1,-" + value + "\n");
        cell("string", "", "=\"00" + hundredths + "\"").loads("1,00" + hundredths + "\n");
    }

    @Provide
    Arbitrary<ZoneId> zones() {
        return Arbitraries.of(
                        "America/New_York",
                        "America/Los_Angeles",
                        "Europe/Paris",
                        "Europe/Athens",
                        "Asia/Tokyo",
                        "Australia/Sydney")
                .map(ZoneId::of);
    }
}
