package dev.daybook.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.support.Reading;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Clean files with one separator, quote or line end lost or added. Commons CSV writes them, and a grammar judges them. */
class DamageTest {
    private static final List<String> VALUES = List.of(
            "",
            "a",
            "Table",
            "two words",
            "5",
            "12",
            "round, oak",
            "1,5",
            "say \"hi\"",
            "12\" pipe",
            "x\ny",
            ", ",
            "O'Neil");
    private static final List<String> NAMES = List.of("price", "item", "note", "code");

    /** RFC 4180, where a quote after a digit may also stand for inches. */
    private static final String FIELD = "(?: *\"(?:[^\"]|\"\")*+\" *|(?:[^\",\\r\\n]|(?<=\\d)\"(?![\\p{L}\\d\"]))*+)";

    private static boolean isValid(String text, int width) {
        return text.matches("(?:(?:" + FIELD + "(?:," + FIELD + "){" + (width - 1) + "})?(?:\\r?\\n|\\r|\\z))*+");
    }

    private static Stream<String> damaged(String clean) {
        return IntStream.rangeClosed(0, clean.length())
                .boxed()
                .flatMap(at -> Stream.concat(
                        Stream.of(",", "\"", "\n").map(extra -> clean.substring(0, at) + extra + clean.substring(at)),
                        at < clean.length() && ",\"\n".indexOf(clean.charAt(at)) >= 0
                                ? Stream.of(clean.substring(0, at) + clean.substring(at + 1))
                                : Stream.empty()));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noDamageInOnePlaceLoadsWrongRows(int seed) throws IOException {
        Random random = new Random(seed);
        List<String> names = NAMES.subList(0, 2 + random.nextInt(3));
        StringBuilder clean = new StringBuilder();
        boolean hasHeader = random.nextInt(4) > 0;
        try (CSVPrinter printer = CSVFormat.DEFAULT
                .builder()
                .setRecordSeparator('\n')
                .setQuoteMode(random.nextInt(4) == 0 ? QuoteMode.ALL : QuoteMode.MINIMAL)
                .get()
                .print(clean)) {
            if (hasHeader) {
                printer.printRecord(names);
            }
            for (int row = random.nextInt(4); row >= 0; row--) {
                int filled = random.nextInt(names.size());
                printer.printRecord(IntStream.range(0, names.size())
                        .mapToObj(field -> VALUES.get(random.nextInt(field == filled ? 1 : 0, VALUES.size()))));
            }
        }
        String columns = String.join(" string; ", names) + " string";
        String keys = "header: " + hasHeader;
        List<List<String>> rows = Reading.of(columns, keys, clean.toString()).cells();

        assertThat(damaged(clean.toString()).filter(text -> {
                    Reading reading = Reading.of(columns, keys, text);
                    return reading.result() instanceof ValidationResult.Accepted
                            && !reading.cells().equals(rows)
                            && !isValid(text, names.size());
                }))
                .as("damaged forms of%n%s", clean)
                .isEmpty();
    }

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("model.seeds", 10));
    }

    @Test
    void aLostSeparatorBeforeAQuoteIsABadRowAndAnInchMarkIsText() {
        String columns = "price string; item string; note string";
        Reading.of(columns, "", "price,item,note\n5\"Table, round\",x\n").isRejected("1 of 1 row", "stray quote");
        assertThat(Reading.of(columns, "", "price,item,note\n5,12\" pipe,say \"hi\"\n")
                        .cells())
                .containsExactly(List.of("5", "12\" pipe", "say \"hi\""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"price,it\"em,note", "price,\"item\"s,note", "price,item,note\""})
    void aStrayQuoteInTheHeaderIsNamedThere(String header) {
        Reading.of("price string; item string; note string", "", header + "\n5,a,b\n")
                .isRejected("line 1", "the header has a stray quote");
    }
}
