package dev.daybook.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.support.Reading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
    private static Reading cell(String type, String value) {
        return Reading.of("id int; v " + type, "", "id|v\n1|" + value + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int            | 12.0                       | 12
            int            | 1.2e3                      | 1200
            int            | +7                         | 7
            int            | 1,234,567                  | 1234567
            int            | 1.234.567                  | 1234567
            int            | 1 234                      | 1234
            decimal(8,2)   | 3,25-                      | -3.25
            decimal(8,2)   | １２．５                       | 12.50
            tinyint        | -128                       | -128
            bigint         | 9223372036854775807        | 9223372036854775807
            decimal(8,2)   | 3,25                       | 3.25
            decimal(8,2)   | 1.234,5                    | 1234.50
            decimal(8,2)   | 1,234.500                  | 1234.50
            decimal(8,3)   | 0,125                      | 0.125
            decimal(30,10) | -12345678901234567890.5    | -12345678901234567890.5000000000
            double         | 1.5E-7                     | 0.00000015
            boolean        | Yes                        | true
            boolean        | 0                          | false
            date           | 2024/3/1                   | 2024-03-01
            date           | 20240301                   | 2024-03-01
            date           | 13.04.2024                 | 2024-04-13
            date           | 4/13/2024                  | 2024-04-13
            date           | 1-Mar-2024                 | 2024-03-01
            date           | March 1, 2024              | 2024-03-01
            date           | 2024-03-01 00:00:00        | 2024-03-01
            timestamp      | 2024-03-01T10:20:30.5      | 2024-03-01 10:20:30.5
            timestamp      | 3/13/2024 12:05 AM         | 2024-03-13 00:05:00
            timestamp      | 2024-03-01T01:00:00+02:00  | 2024-02-29 23:00:00
            varchar(3)     | äöü                        | äöü
            """)
    void commonSpellingsAreRead(String type, String written, String value) {
        cell(type, written).loads("1," + value + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tinyint        | 128                        | out of range
            smallint       | -32769                     | out of range
            int            | 2147483648                 | out of range
            bigint         | 9223372036854775808        | out of range
            int            | 1.9                        | not a whole number
            int            | (12                        | not a number
            bigint         | 4.00123E+12                | spreadsheet has rounded
            int            | 12 kg                      | not a number
            int            | N/A                        | nulls
            decimal(5,2)   | 1000.00                    | out of range
            decimal(5,2)   | 0.001                      | more decimals
            decimal(30,2)  | 0.001                      | more decimals
            float          | 16777217                   | more digits
            double         | 1e999                      | out of range
            double         | NaN                        | not a number
            varchar(3)     | abcd                       | longer
            char(2)        | abc                        | longer
            boolean        | maybe                      | true or false
            binary         | ???                        | Base64
            date           | 2020-50-16                 | exists
            date           | 2023-02-29                 | exists
            date           | 2024-03-01 10:00:00        | time of day
            date           | 45352                      | serial number
            date           | 3/4/24                     | format
            date           | 03-08-2024                 | --reading v=day-first
            timestamp      | 2024-03-01 24:30:00        | exists
            decimal(9,3)   | 1,234                      | --reading v=decimal-point
            decimal(9,3)   | 1.234                      | --reading v=decimal-comma
            """)
    void aValueThatDoesNotFitIsNeverNullRoundedOrCut(String type, String written, String reason) {
        assertThat(cell(type, written).isRejected(reason).errors()).contains("\n2,v,");
    }

    @Test
    void aLateRowSettlesTheEarlierOnes() {
        String early = "1;1,234;03/04/2024\n".repeat(20_000);
        assertThat(Reading.of("id int; v decimal(9,3); d date", "", "id;v;d\n" + early + "2;0,5;04/13/2024\n")
                        .rows())
                .startsWith("1,1.234,2024-03-04\n")
                .endsWith("2,0.500,2024-04-13\n");
        assertThat(Reading.of("id int; v decimal(9,3); d date", "", "id;v;d\n" + early + "2;0.5;13/04/2024\n")
                        .rows())
                .startsWith("1,1234.000,2024-04-03\n");
    }

    @Test
    void theFeedSettlesWhatTheFileCannot() {
        Reading.of(
                        "v decimal(9,3); d date",
                        "decimal: ','\ncolumns: {d: {format: dd-MM-yyyy}}",
                        "v;d\n1,234;03-08-2024\n")
                .loads("1.234,2024-08-03\n");
    }

    @Test
    void aColumnThatMixesConventionsIsRefused() {
        Reading.of("id int; d date", "", "id,d\n1,13/04/2024\n2,04/13/2024\n").isRejected("other order");
        Reading.of("id int; v double", "", "id;v\n1;1.5\n2;1,5\n").isRejected("another decimal mark");
    }

    @Test
    void listsAndNullMarkers() {
        Reading.of("id int; v array<int>; s string", "listDelimiter: /\nnulls: ['', NA]", "id,v,s\n1,1/2/3,NA\nNA,,x\n")
                .loads("1,1/2/3,\n,,x\n");
    }
}
