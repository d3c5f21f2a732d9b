package dev.daybook.validate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.daybook.support.Reading;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;

/** Files are written by Commons CSV, which shares no code with the reader. */
class ReadingPropertiesTest {
    private static final String COLUMNS = "id int; note string; amount decimal(12,2); day date";

    record Row(int id, String note, long cents, LocalDate day) {
        List<String> plain() {
            return List.of(
                    String.valueOf(id), note, BigDecimal.valueOf(cents, 2).toPlainString(), day.toString());
        }
    }

    record Style(
            String delimiter,
            String lineEnd,
            boolean quotesAll,
            boolean decimalComma,
            String above,
            boolean reversed) {}

    @Provide
    Arbitrary<List<Row>> tables() {
        Arbitrary<String> notes = Arbitraries.strings()
                .withChars("ab0 ,;|\t\"'\\\n\ré€")
                .ofMaxLength(12)
                .map(text -> "<" + text + ">");
        return Combinators.combine(
                        Arbitraries.integers(),
                        notes,
                        Arbitraries.longs().between(-999_999_999_999L, 999_999_999_999L),
                        Arbitraries.longs().between(-200_000, 200_000).map(LocalDate::ofEpochDay))
                .as(Row::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(30);
    }

    @Provide
    Arbitrary<Style> styles() {
        Arbitrary<Boolean> flag = Arbitraries.of(true, false);
        return Combinators.combine(
                        Arbitraries.of(",", ";", "\t", "|", "\u0001", "^", "~^~"),
                        Arbitraries.of("\n", "\r\n", "\r"),
                        flag,
                        flag,
                        Arbitraries.of("", "\uFEFF", "A title\n\n"),
                        flag)
                .as(Style::new);
    }

    private static String write(List<Row> rows, Style style) throws IOException {
        StringBuilder text = new StringBuilder(style.above());
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(style.delimiter())
                .setRecordSeparator(style.lineEnd())
                .setQuoteMode(style.quotesAll() ? QuoteMode.ALL : QuoteMode.MINIMAL)
                .get();
        try (CSVPrinter printer = new CSVPrinter(text, format)) {
            UnaryOperator<List<String>> order = cells -> style.reversed() ? Lists.reverse(cells) : cells;
            printer.printRecord(order.apply(List.of("ID", "Note", "Amount", "Day")));
            for (Row row : rows) {
                List<String> cells = new ArrayList<>(row.plain());
                cells.set(2, style.decimalComma() ? cells.get(2).replace('.', ',') : cells.get(2));
                printer.printRecord(order.apply(cells));
            }
        }
        return text.toString();
    }

    @Property(seed = "1", tries = 400)
    void anyTableComesBackThroughAnyDialect(@ForAll("tables") List<Row> rows, @ForAll("styles") Style style)
            throws IOException {
        assertThat(Reading.of(COLUMNS, "", write(rows, style)).cells())
                .isEqualTo(rows.stream().map(Row::plain).toList());
    }

    @Property(seed = "2", tries = 8)
    void soDoesOneThatSpansManyBlocks(@ForAll("tables") List<Row> rows, @ForAll("styles") Style style)
            throws IOException {
        List<Row> many = Collections.nCopies(20_000 / rows.size(), rows).stream()
                .flatMap(List::stream)
                .toList();
        assertThat(Reading.of(COLUMNS, "", write(many, style))
                        .cells()
                        .equals(many.stream().map(Row::plain).toList()))
                .isTrue();
    }

    @Property(seed = "3", tries = 1000)
    void aMangledFileIsAccountedForOrExplained(
            @ForAll("tables") List<Row> rows, @ForAll("styles") Style style, @ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] bytes = write(rows, style).getBytes(UTF_8);
        for (int damage = random.nextInt(4); damage >= 0; damage--) {
            bytes[random.nextInt(bytes.length)] =
                    random.nextBoolean() ? (byte) random.nextInt() : (byte) "\"\n,;".charAt(random.nextInt(4));
        }
        Reading reading = Reading.of(
                COLUMNS,
                "maxBadRows: 100%",
                random.nextInt(4) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
        if (reading.result() instanceof ValidationResult.Accepted accepted) {
            assertThat(reading.cells()).hasSize((int) accepted.rows());
            assertThat(reading.errors().isEmpty()).isEqualTo(accepted.setAside() == 0);
        } else {
            assertThat(reading.errors().lines()).hasSizeGreaterThan(1);
        }
    }
}
