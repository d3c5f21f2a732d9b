package dev.daybook.validate;

import static java.util.stream.Collectors.joining;

import dev.daybook.support.Reading;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TotalsTest {
    private static final String COLUMNS = "town string; n int";
    private static final String ROWS = "Leeds,20\nYork,30\nHull,2\n";

    /** Declares what the refusal advises, and reads the file again. */
    private static Reading declared(String columns, String keys, String file) {
        Reading refused = Reading.of(columns, keys, file).isRejected("looks like totals", "trailer");
        String advised = StringUtils.substringBetween(
                ((ValidationResult.Rejected) refused.result()).headline(), "add to ", ", or if");
        return Reading.of(columns, keys + "\n" + advised, file);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Quantity Total,52",
                "All towns,52",
                "Σύνολο,52",
                "合計,52",
                ",52",
                "TRAILER,3",
                "EOF,3",
                "Total,52\nRecords: 3,",
                "Total,52\nRecords: 3",
                "ZZZ,52",
                "(3 rows affected),",
                "End of report,"
            })
    void aRowOfTotalsOrACountIsRefusedAndLoadsOnceDeclared(String last) {
        declared(COLUMNS, "", "town,n\n" + ROWS + last + "\n").loads(ROWS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Leeds,20\nYork,30\nSubtotal,50\nHull,2\n",
                "Leeds,20\nYork,30\nNorth Total,50\nHull,2\nSouth Total,2\n",
                "Leeds,20\nYork,30\nHull,2\nTotal GBP,52\nTotal with VAT,\n"
            })
    void subtotalsAndFootersNeverLoad(String rows) {
        Reading.of(COLUMNS, "", "town,n\n" + rows).isRejected("looks like totals");
    }

    @Test
    void subtotalsAreSkippedAsAdvised() {
        String file = "town,n\nLeeds,20\nYork,30\nNorth Total,50\nHull,2\nSouth Total,2\n";
        Reading refused = Reading.of(COLUMNS, "", file).isRejected("add to skip");
        Reading.of(
                        COLUMNS,
                        StringUtils.substringBetween(
                                ((ValidationResult.Rejected) refused.result()).headline(), "add to ", ", or if"),
                        file)
                .loads(ROWS);
    }

    @Test
    void aTotalThatDoesNotFitIsCheckedOnceDeclared() {
        declared(COLUMNS, "", "town,n\n" + ROWS + "Total,53\n").isRejected("the rows add up to 52");
    }

    @Test
    void footersBesideARunningNumber() {
        String columns = "id int; name string; v decimal(9,2)";
        String rows = "id,name,v\n1,a,10.50\n2,b,7.25\n";
        Reading.of(columns, "", rows + "3,,\n").loads("1,a,10.50\n2,b,7.25\n3,,\n");
        for (String footer : List.of(",Total GBP,18.85\n,VAT,3.77", ",Average,6.28", ",,18.86")) {
            Reading.of(columns, "", rows + "3,c,1.10\n" + footer + "\n").isRejected("looks like totals");
        }
    }

    @Test
    void soIsOneAboveASkippedLineOrAboveTheRows() {
        declared(COLUMNS, "skip: '^Printed'", "town,n\n" + ROWS + "All towns,52\nPrinted on Monday\n")
                .loads(ROWS);
        declared(COLUMNS, "", "town,n\nAll towns,52\n" + ROWS).loads(ROWS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Bath,52", "New York,52", "Bath,3", "Totnes,7", "All Saints,9", "Bath,"})
    void anHonestLastRowLoads(String last) {
        Reading.of(COLUMNS, "", "town,n\n" + ROWS + last + "\n").loads(ROWS + last + "\n");
    }

    @Test
    void soDoesOneWhoseWordAllRowsHave() {
        String rows = "total,4\ntotal,9\ntotal,2\ntotal,7\ntotal,1\n";
        Reading.of(COLUMNS, "", "town,n\n" + rows).loads(rows);
    }

    @Test
    void aControlTotalMayBeRoundedToItsDecimals() {
        String keys = "trailer: {label: Total, sumFields: {n: 2}}";
        Reading.of("town string; n decimal(9,4)", keys, "town,n\na,0.1234\nb,0.2222\nTotal,0.35\n")
                .loads("a,0.1234\nb,0.2222\n");
        Reading.of("town string; n decimal(9,4)", keys, "town,n\na,0.1234\nb,0.2222\nTotal,0.34\n")
                .isRejected("control total");
    }

    @Test
    void soDoesTheEntryThatBalancesAJournal() {
        String rows = "4000,D,Rent,1200.55\n4100,D,Power,310.21\n1000,C,Bank,1510.76\n";
        Reading.of(
                        "account int; side string; name string; amount decimal(9,2)",
                        "",
                        "account,side,name,amount\n" + rows)
                .loads(rows);
    }

    private static String word(Random random) {
        return "Q" + random.ints(6, 'a', 'z' + 1).mapToObj(Character::toString).collect(joining());
    }

    @Property(seed = "1", tries = 200)
    void totalsAreFoundUnderAnyLabelAndRandomRowsAreNot(
            @ForAll long seed, @ForAll @IntRange(min = 3, max = 40) int count) {
        Random random = new Random(seed);
        long[] cents = random.longs(count, 100_000, 10_000_000).toArray();
        String rows = LongStream.of(cents)
                .mapToObj(value -> word(random) + "," + BigDecimal.valueOf(value, 2) + "\n")
                .collect(joining());
        String columns = "name string; amount decimal(12,2)";
        Reading.of(columns, "", "name,amount\n" + rows).loads(rows);
        declared(
                        columns,
                        "",
                        "name,amount\n" + rows + word(random) + ","
                                + BigDecimal.valueOf(LongStream.of(cents).sum(), 2) + "\n")
                .loads(rows);
    }
}
