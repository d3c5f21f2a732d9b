package dev.daybook.validate;

import static dev.daybook.support.Workbooks.number;
import static dev.daybook.support.Workbooks.row;
import static dev.daybook.support.Workbooks.text;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.support.Reading;
import dev.daybook.support.Workbooks;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest {
    private static final String HEADER = row(1, text("id"), text("v"));

    private static Reading sheet(String type, String keys, String rows) throws IOException {
        return Reading.of("id int; v " + type, keys, Workbooks.of(false, List.of(), Map.of("Data", HEADER + rows)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            decimal(9,3) | General             | 1.234               | false | 1.234
            decimal(9,2) | #,##0.00 "USD"      | 1.1000000000000001  | false | 1.10
            decimal(9,2) | [$€-407] 0.00;[Red]-0.00 | -3.5           | false | -3.50
            string       | 00000               | 1067                | false | 01067
            string       | General             | 4006381333931       | false | 4006381333931
            string       | 0.0%                | 0.125               | false | 12.5%
            string       | [h]:mm              | 1.5                 | false | 36:00:00
            string       | h:mm AM/PM          | 0.75                | false | 18:00:00
            date         | dd/mm/yyyy          | 45385               | false | 2024-04-03
            date         | mmm-yy              | 43890               | true  | 2024-03-01
            timestamp    | m/d/yy h:mm         | 45352.430555555555  | false | 2024-03-01 10:20:00
            """)
    void aTypedCellHasItsValueWhateverTheFeedSaysOfText(
            String type, String format, String stored, boolean from1904, String value) throws IOException {
        String keys = type.startsWith("dec")
                ? "decimal: ','"
                : type.equals("string") ? "" : "columns: {v: {format: MM/dd/yyyy}}";
        Reading.of(
                        "id int; v " + type,
                        keys,
                        Workbooks.of(
                                from1904,
                                List.of(format),
                                Map.of("Data", HEADER + row(2, number("1", 0), number(stored, 1)))))
                .loads("1," + value + "\n");
    }

    @Test
    void textCellsGoThroughTheSameChecksAndErrorsNameTheSheetsRow() throws IOException {
        sheet("decimal(9,3)", "", row(2, number("1", 0), text("1,234"))).isRejected("--reading");
        sheet("int", "", row(2, text("1\n2")) + row(7, number("1", 0), "<c t=\"e\"><v>#DIV/0!</v></c>"))
                .isRejected("Line 7", "#DIV/0!");
        sheet("bigint", "", row(2, number("1", 0), number("1.23456789012345E+18", 0)))
                .isRejected("has rounded");
        sheet("int", "", row(2, number("1", 0), "<c r=\"B2\"><f>A2*2</f></c>")).isRejected("B2", "no saved result");
        sheet("int", "", row(2, number("1", 0), "<c><f>A2*2</f><v>2</v></c>") + row(3, number("5", 0)))
                .loads("1,2\n5,\n");
    }

    @Test
    void severalSheetsWithDataNeedTheKey() throws IOException {
        String first = HEADER + row(2, number("1", 0), text("a"));
        byte[] two = Workbooks.of(
                false, List.of(), Map.of("A", "", "B", first, "C", HEADER + row(2, number("2", 0), text("b"))));
        Reading.of("id int; v string", "", two).isRejected("\"B\", \"C\"", "sheet: \"B\"");
        Reading.of("id int; v string", "sheet: c", two).loads("2,b\n");
        Reading.of("id int; v string", "sheet: 3", two).loads("2,b\n");
        Reading.of("id int; v string", "sheet: D", two).isRejected("no sheet \"D\"");
        Reading.of("id int; v string", "", Workbooks.of(false, List.of(), Map.of("A", "", "B", first)))
                .loads("1,a\n");
    }

    @Test
    void aWorkbookThatIsDamagedOrExpandsTooFarIsRefused() throws IOException {
        byte[] whole = Workbooks.of(false, List.of(), Map.of("Data", HEADER + row(2, number("1", 0))));
        Reading.of("id int; v int", "", Arrays.copyOf(whole, whole.length - 30)).isRejected("truncated");
        sheet("int", "", " ".repeat(101_000_000)).isRejected("200 times");
        Reading.of("id int; v int", "", Workbooks.zip(Map.of("mimetype", "x"))).isRejected(".ods");
    }

    /** A library that shares no code with the reader writes the workbook. */
    @Property(seed = "1", tries = 30)
    void anyTableComesBackFromAWorkbook(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<List<String>> expected = new ArrayList<>();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Data");
            sheet.value(0, 0, "A title");
            List<String> names = List.of("note", "amount", "day");
            names.forEach(name -> sheet.value(2, names.indexOf(name), name));
            for (int row = 3; row < 4 + random.nextInt(40); row++) {
                String note = "<"
                        + random.ints(random.nextInt(8), 0, 9)
                                .mapToObj(at -> "a,\"\n é;'&".substring(at, at + 1))
                                .collect(joining())
                        + ">";
                long thousandths = random.nextLong(-99_999_999, 99_999_999);
                LocalDate day = LocalDate.ofEpochDay(random.nextInt(-20_000, 40_000));
                sheet.value(row, 0, note);
                sheet.value(row, 1, thousandths / 1000.0);
                sheet.value(row, 2, day);
                sheet.style(row, 2).format("dd/mm/yy").set();
                expected.add(List.of(note, BigDecimal.valueOf(thousandths, 3).toPlainString(), day.toString()));
            }
        }
        assertThat(Reading.of("note string; amount decimal(12,3); day date", "", bytes.toByteArray())
                        .cells())
                .isEqualTo(expected);
    }
}
