package dev.daybook.infer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.base.DurableFiles;
import dev.daybook.config.Conventions;
import dev.daybook.config.TableName;
import dev.daybook.support.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FeedInferenceTest {
    private static InferredFeed infer(String... texts) throws IOException {
        return inferFromBytes(Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList());
    }

    private static InferredFeed inferFromBytes(List<byte[]> files) throws IOException {
        Path folder = Files.createTempDirectory("samples");
        try {
            List<Sample> samples = new ArrayList<>();
            for (byte[] file : files) {
                String name = "f_2024-03-0" + (samples.size() + 1) + ".csv";
                samples.add(new Sample(name, folder, Files.write(folder.resolve(name), file), true));
            }
            return new FeedInference(
                            "f",
                            TableName.parse("default.f"),
                            new NameFamily("f_{date}.csv", false, List.of(), samples),
                            new FeedInference.Hints(Conventions.NONE, null, null),
                            folder)
                    .infer();
        } finally {
            DurableFiles.deleteTree(folder);
        }
    }

    private static String columnsOf(InferredFeed feed) {
        return StringUtils.substringBetween(feed.ddl(), "(\n  ", "\n)")
                .replace(",\n  ", "; ")
                .replace("`", "")
                .toLowerCase(Locale.ROOT);
    }

    private static Reading read(InferredFeed feed, String text) {
        return Reading.of(columnsOf(feed), StringUtils.substringAfter(feed.yaml(), "default.f\n"), text);
    }

    private static InferredFeed expect(String text, String columns, String rows) throws IOException {
        InferredFeed feed = infer(text);
        assertThat(feed.odd().lines()).isEmpty();
        assertThat(columnsOf(feed)).isEqualTo(columns);
        read(feed, text).loads(rows);
        return feed;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            n       | 1          | 22                  | n BIGINT
            n       | 1          | 022                 | n STRING
            n       | 1          | NA                  | n BIGINT
            Zip     | 10115      | 20095               | zip STRING
            Price   | 3          | 4                   | price DECIMAL(18,4)
            n       | 1.5        | 2.25                | n DECIMAL(18,4)
            n       | 1.234      | 2.345               | n STRING
            n       | $3         | ($4)                | n DECIMAL(18,4)
            n       | $3         | 4 €                 | n STRING
            n       | 3%         | 4%                  | n DECIMAL(18,4)
            n       | (1)        | (2)                 | n STRING
            Date    | 2024-03-01 | 2024-03-02          | date_ DATE
            Città   | 2024-03-01 | 2024-03-02 10:00:00 | citta TIMESTAMP
            2nd try | 03/04/2024 | 05/04/2024          | c_2nd_try STRING
            isOpen  | true       | FALSE               | is_open BOOLEAN
            """)
    void typesAreCautiousAndTheSampleLoads(String heading, String first, String second, String declared)
            throws IOException {
        String text = "k;" + heading + "\na;" + first + "\nb;" + second + "\n";
        InferredFeed feed = infer(text);
        assertThat(feed.ddl()).contains("  " + declared + "\n");
        assertThat(read(feed, text).cells()).hasSize(2);
    }

    @Test
    void whatTheSamplesProveIsWrittenDownColumnByColumn() throws IOException {
        assertThat(infer("Umsatz\nTag;Wert\n13.04.2024;3,25\n", "Tag;Wert;Neu\n01.05.2024;1,234;1,234\n")
                        .yaml())
                .endsWith(
                        "columns:\n  tag: {dayFirst: true}\n  wert: {decimal: \",\"}\n  neu: {mayBeAbsent: header}\n");
    }

    @Test
    void aFirstRowOfDataIsNoHeader() throws IOException {
        assertThat(infer("1,a\n2,b\n").yaml()).contains("header: false");
        assertThat(infer("name,2020,2021\na,1,2\n").ddl()).contains("c_2021 BIGINT");
    }

    @Test
    void norIsAControlLine() throws IOException {
        assertThat(infer("H|2024-03-01|ACME\n1|a|5.00\n2|b|6.00\nT|2|11.00\n")
                        .odd()
                        .lines()
                        .getFirst())
                .contains("control line");
    }

    @Test
    void aColumnThatMayHaveBeenRenamedIsNamedWithItsAlias() throws IOException {
        assertThat(infer("id,amount\n1,5\n", "id,net_amount\n2,6\n").notes())
                .anyMatch(note -> note.contains("amount and net_amount")
                        && note.contains("columns.amount.aliases: [\"net_amount\"]"));
    }

    @ParameterizedTest
    @ValueSource(strings = {",kg,m", "text,kg,m", "----,------,---", "[-],[kg],[m]\n====,==,=="})
    void aRowOfUnitsOrDashesIsSkipped(String under) throws IOException {
        expect(
                "name,mass,size\n" + under + "\na,1,2\nb,7,4\nc,5,9\n",
                "name string; mass bigint; size bigint",
                "a,1,2\nb,7,4\nc,5,9\n");
    }

    @Test
    void aFirstRowWithOneWordForANumberIsData() throws IOException {
        expect("name,n\nBob,unknown\nAnn,5\nEve,7\n", "name string; n string", "Bob,unknown\nAnn,5\nEve,7\n");
    }

    @Test
    void aHeaderOfTwoRowsGivesAFeedThatLoadsItsSample() throws IOException {
        String rows = "a,1,2,3,4\nb,5,6,7,9\n";
        expect(
                "shop,In,,Out,\n,am,pm,am,pm\n" + rows,
                "shop string; in_am bigint; in_pm bigint; out_am bigint; out_pm bigint",
                rows);
        expect("Where,In,,Out,\nshop,p,q,r,s\n" + rows, "shop string; p bigint; q bigint; r bigint; s bigint", rows);
    }

    @Property(seed = "1", tries = 60)
    void anySeparatorIsFound(@ForAll("separators") String separator, @ForAll @IntRange(min = 1, max = 30) int rows)
            throws IOException {
        String body = IntStream.range(0, rows)
                .mapToObj(row -> "shop " + row + "," + (row * row + 3) + ",x\n")
                .collect(joining());
        expect(("name,n,kind\n" + body).replace(",", separator), "name string; n bigint; kind string", body);
    }

    @Property(seed = "2", tries = 60)
    void whateverStandsAroundATableItsFeedLoadsJustTheRows(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int[] values = random.ints(3 + random.nextInt(20), 100, 1000).toArray();
        String rows = IntStream.range(0, values.length)
                .mapToObj(row -> "s" + (char) ('a' + row) + "," + values[row] + ",x\n")
                .collect(joining());
        String heading = List.of("mass", "राशि", "重量", "масса").get(random.nextInt(4));
        expect(
                (random.nextBoolean() ? "Stock report\n\n" : "") + "shop," + heading + ",kind\n"
                        + List.of("", ",kg,\n", "----,---,----\n").get(random.nextInt(3)) + rows
                        + (random.nextBoolean()
                                ? "Gesamt," + IntStream.of(values).sum() + ",\n"
                                : "")
                        + (random.nextBoolean() ? "Source: our own count\n" : ""),
                "shop string; " + heading + " bigint; kind string",
                rows);
    }

    @Provide
    Arbitrary<String> separators() {
        return Arbitraries.of(",", ";", "\t", "|", "\u0001", "^", "~", "~|~", "||", "|^|", "<|>", "::");
    }

    @Test
    void totalsAndFootnotesAreDeclared() throws IOException {
        InferredFeed feed = expect(
                "id,town,n\n1,Leeds,20\n2,York,30\n3,Hull,2\nTotal,,52\nSource: the 2021 census,,\n",
                "id bigint; town string; n bigint",
                "1,Leeds,20\n2,York,30\n3,Hull,2\n");
        read(feed, "id,town,n\n1,Leeds,20\nTotal,,52\n").isRejected("control total for n");
    }

    @Test
    void aSampleOfNothingButTotalsIsListedAsEmpty() throws IOException {
        assertThat(infer("razem;7;0\n").odd().lines())
                .singleElement()
                .asString()
                .contains("no rows");
    }

    @Test
    void soAreControlRecordsAroundTheTable() throws IOException {
        expect(
                "HDR|20240301\nid|name|v\n1|a|2\n2|b|3\n3|c|9\nTRL|3\n",
                "id bigint; name string; v bigint",
                "1,a,2\n2,b,3\n3,c,9\n");
    }

    @Test
    void samplesThatWouldNotLoadAreListedWithTheirCause() throws IOException {
        InferredFeed feed = inferFromBytes(List.of(
                "name,n\nMüller,1\n".getBytes(UTF_8),
                "name,n\nJörg,2\n".getBytes(ISO_8859_1),
                "name,n\na,b,3\nc,4\nd,5\n".getBytes(UTF_8),
                "-----BEGIN PGP MESSAGE-----\n".getBytes(UTF_8),
                HexFormat.of().parseHex("d0cf11e0a1b11ae1"),
                "0001Smith     12\n0002Li         7\n".getBytes(UTF_8)));
        assertThat(feed.valid()).isEqualTo(1);
        assertThat(String.join("\n", feed.odd().lines()))
                .containsPattern("03-02.csv: .*--encoding")
                .containsPattern("03-03.csv: .*3 fields")
                .containsPattern("03-04.csv: .*PGP")
                .containsPattern("03-05.csv: .*\\.xls")
                .containsPattern("03-06.csv: .*fixed width");
    }

    @Test
    void devanagariKeepsItsVowelSigns() throws IOException {
        expect("कम,काम,राशि\na,1,5\n", "कम string; काम bigint; राशि bigint", "a,1,5\n");
    }
}
