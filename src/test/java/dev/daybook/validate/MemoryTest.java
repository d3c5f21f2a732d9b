package dev.daybook.validate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.support.Reading;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** What one file teaches the next. */
class MemoryTest {
    private static final String COLUMNS = "qty decimal(9,3); price decimal(9,2)";

    @Property(seed = "1", tries = 100)
    void anAmbiguousFileTakesTheRememberedReadingAndAContradictingOneIsRefused(
            @ForAll boolean isFirst,
            @ForAll @IntRange(min = 1, max = 11) int day,
            @ForAll @IntRange(min = 100, max = 999) int digits) {
        String columns = "v decimal(9,3); d date";
        String point = "0.5";
        String comma = "0,5";
        String earlier = "v;d\n" + (isFirst ? point + ";13/04/2024\n" : comma + ";04/13/2024\n");
        Reading.after(earlier, columns, "", "v;d\n1," + digits + ";" + day + "/12/2024\n")
                .loads(
                        isFirst
                                ? "1" + digits + ".000," + LocalDate.of(2024, 12, day) + "\n"
                                : "1." + digits + "," + LocalDate.of(2024, day, 12) + "\n");
        Reading.after(earlier, columns, "", "v;d\n" + (isFirst ? comma : point) + ";2024-04-13\n")
                .isRejected(
                        "decimal-point",
                        "decimal-comma",
                        "--reading v=" + (isFirst ? "decimal-comma" : "decimal-point"));
        Reading.after(earlier, columns, "", "v;d\n1;" + (isFirst ? "04/13" : "13/04") + "/2024\n")
                .isRejected("day-first", "month-first");
    }

    @Test
    void oneColumnNeverSettlesAnother() {
        Reading.of(COLUMNS, "", "qty;price\n1.250;3,50\n").isRejected("qty", "--reading");
        Reading.after("qty;price\n0.5;3.50\n", COLUMNS, "", "qty;price\n1.250;3,50\n")
                .isRejected("price", "earlier files");
        Reading.after("qty;price\n0.5;3,50\n", COLUMNS, "", "qty;price\n1.250;3,50\n")
                .loads("1.250,3.50\n");
        Reading.of("a date; b date", "", "a,b\n25.04.2024,03/04/2024\n").isRejected("b", "day or the month");
    }

    @Test
    void aNewCurrencyIsRefused() {
        Reading.after("qty;price\n1;$3.50\n", COLUMNS, "", "qty;price\n1;£3.50\n")
                .isRejected("is in £", "were in $", "--reading price=£");
    }

    @Test
    void theUsualSeparatorSettlesAFileThatTwoWouldSplit() {
        Reading.of("a string; b string", "header: false", "x,y;z\n").isRejected("delimiter");
        Reading.after("p;q\n", "a string; b string", "header: false", "x,y;z\n").loads("\"x,y\",z\n");
        Reading.after("p;q\n", "a string; b string", "header: false", "x,y\n").loads("x,y\n");
    }

    @Test
    void oneRowMayEndInASeparatorIfTheEarlierOnesDid() {
        Reading.of("a string; b string", "", "a,b\nx,y,\n").isRejected("stray separator");
        Reading.after("a,b\np,q,\nr,s,\n", "a string; b string", "", "a,b\nx,y,\n")
                .loads("x,y\n");
    }

    @Test
    void aFileThatLacksItsUsualLineEndIsRefusedUnlessItsLastValueIsWhole() {
        String columns = "id int; amount decimal(9,2)";
        String earlier = "id,amount\n1,3.00\n";
        Reading.after(earlier, columns, "", "id,amount\n1,10.00\n2,25").isRejected("probably cut off", "--force");
        Reading.after(earlier, columns, "", "id,amount\n1,10.00\n2,25.50").loads("1,10.00\n2,25.50\n");
        Reading.after(earlier.strip(), columns, "", "id,amount\n1,10.00\n2,25").loads("1,10.00\n2,25.00\n");
        Reading.after(earlier, columns, "finalLineEnd: optional", "id,amount\n1,10.00\n2,25")
                .loads("1,10.00\n2,25.00\n");
    }

    @Property(seed = "2", tries = 300)
    void noCutInsideARowLoadsAWrongValue(@ForAll long seed) {
        Random random = new Random(seed);
        String[] types = {"decimal(9,2)", "int", "string", "date"};
        int type = random.nextInt(types.length);
        String rows = IntStream.range(0, 1 + random.nextInt(5))
                .mapToObj(row -> "r" + row + ","
                        + switch (type) {
                            case 0 ->
                                BigDecimal.valueOf(random.nextInt(100_000), 2).toPlainString();
                            case 1 -> String.valueOf(random.nextInt(10_000));
                            case 2 -> "name" + random.nextInt(1000);
                            default ->
                                LocalDate.ofEpochDay(random.nextInt(20_000)).toString();
                        }
                        + "\n")
                .collect(joining());
        String cut = rows.substring(0, 1 + random.nextInt(rows.length() - 1));
        Reading reading = Reading.after("k,v\n" + rows, "k string; v " + types[type], "", "k,v\n" + cut);
        if (reading.result() instanceof ValidationResult.Accepted) {
            assertThat(rows).startsWith(reading.rows());
        }
    }

    @Property(seed = "3", tries = 100)
    void textInUtf8IsNeverReadInAnOlderEncoding(
            @ForAll
                    @net.jqwik.api.constraints.StringLength(min = 1, max = 8)
                    @net.jqwik.api.constraints.Chars({'ü', 'é', 'ß', 'Å', 'ñ', '€'})
                    String accents) {
        String file = "name,n\nM" + String.join("e", accents.split("")) + "ller,1\n";
        Reading.of("name string; n int", "encoding: windows-1252", file).isRejected("--encoding UTF-8");
        Reading.of("name string; n int", "encoding: windows-1252", file.getBytes(Charset.forName("windows-1252")))
                .loads(file.substring("name,n\n".length()));
    }
}
