package dev.daybook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.support.Result;
import dev.daybook.support.TestHome;
import dev.daybook.support.Workbooks;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Does what each refusal says, word for word. The refused file must then load with the right values, and the feed's
 * earlier file must keep its own when it is read again.
 */
@Tag("slow")
class AdviceIT {
    private static final String NEW_DAY = "2024-03-02";
    private static final Pattern SETTING = Pattern.compile(
            "(?:set|add to|as in|or) ((?:columns\\.\\w+\\.)?\\w+): (\\[(?:\"(?:[^\"\\\\]|\\\\.)*\"|\\{(?:[^{}]|\\{[^{}]*})*}|, )*]|\\{[^}]*}|\"[^\"]*\"|[\\w-]+)");
    private static final Pattern OPTION = Pattern.compile("(--reading|--encoding) ([^\\s,]+?)(?:[,.;]|\\s|$)");

    /** Rows are written with / between them, and {@code choices} are the words by which advice is picked among alternatives. */
    private record Case(
            String name,
            String columns,
            String keys,
            byte[] earlier,
            String earlierRows,
            byte[] refused,
            String rows,
            String choices) {
        @Override
        public String toString() {
            return name;
        }
    }

    private static Case value(
            String type, String earlier, String earlierValue, String refused, String value, String choices) {
        return new Case(
                refused,
                "k STRING, v " + type,
                "",
                bytes("k;v⏎NA;" + earlier),
                "NA|" + earlierValue,
                bytes("k;v⏎NA;" + refused),
                "NA|" + value,
                choices);
    }

    private static Case shape(
            String name, String keys, String earlier, String earlierRows, String refused, String rows, String choices) {
        return new Case(name, "k STRING, v STRING", keys, bytes(earlier), earlierRows, bytes(refused), rows, choices);
    }

    private static Case totals(String last) {
        String rows = "k,v⏎Leeds,20⏎York,30⏎Hull,2⏎";
        return new Case(
                last,
                "k STRING, v INT",
                "",
                bytes("k,v⏎Totnes,7⏎All Saints,1"),
                "Totnes|7/All Saints|1",
                bytes(rows + last),
                "Leeds|20/York|30/Hull|2",
                "trailer|skip");
    }

    private static byte[] bytes(String lines) {
        return (lines.replace('⏎', '\n') + "\n").getBytes(UTF_8);
    }

    static Stream<Case> values() {
        return Stream.of(
                value("DECIMAL(9,3)", "7", "7.000", "1,234", "1.234", "decimal-comma"),
                value("DECIMAL(9,3)", "1,234⏎x;0.5", "1234.000/x|0.500", "1,234⏎x;0,5", "1.234/x|0.500", "--reading"),
                value("DATE", "2024-01-02", "2024-01-02", "03/04/2024", "2024-03-04", "month-first"),
                value(
                        "DATE",
                        "03/04/2024⏎x;13/04/2024",
                        "2024-04-03/x|2024-04-13",
                        "03/04/2024⏎x;04/13/2024",
                        "2024-03-04/x|2024-04-13",
                        "--reading"),
                value("INT", "$5", "5", "€6", "6", "--reading"),
                value("INT", "5", "5", "NA", "<null>", "nulls"),
                value("DECIMAL(9,3)", "0.5", "0.500", "5%", "0.050", "percent$"),
                value("DECIMAL(9,3)", "0.5", "0.500", "5.5%", "5.500", "points"),
                value("DECIMAL(9,2)", "-1.50", "-1.50", "12.50 DR", "-12.50", "DR"),
                value("DATE", "1 Mar 2024", "2024-03-01", "45353", "2024-03-02", "format"),
                value(
                        "TIMESTAMP",
                        "2024-03-01 10:00",
                        "2024-03-01 10:00:00.0",
                        "1709269200",
                        "2024-03-01 05:00:00.0",
                        "format"),
                value(
                        "TIMESTAMP",
                        "2024-03-01 10:00",
                        "2024-03-01 10:00:00.0",
                        "1709269200500",
                        "2024-03-01 05:00:00.5",
                        "format"),
                value("DATE", "4/15/1891", "1891-04-15", "4/15/91", "1991-04-15", "M/d|yearsFrom"),
                value("DATE", "2024-01-02", "2024-01-02", "2024:03:04", "2024-03-04", "format"),
                value(
                        "TIMESTAMP",
                        "2024-07-01T12:00Z",
                        "2024-07-01 12:00:00.0",
                        "2024-07-01 12:00 AMT",
                        "2024-07-01 08:00:00.0",
                        "zoneNames"),
                value("DATE", "1 Oct 2024", "2024-10-01", "2 Okt 2024", "2024-10-02", "locale"),
                value(
                        "TIMESTAMP",
                        "2024-07-01T12:00Z",
                        "2024-07-01 12:00:00.0",
                        "2024-07-01 12:00 BST",
                        "2024-07-01 11:00:00.0",
                        "\\+01"));
    }

    static Stream<Case> shapes() throws IOException {
        byte[] latin = "k,v\nJörg,2\n".getBytes(ISO_8859_1);
        String sheet = Workbooks.row(1, Workbooks.text("k"), Workbooks.text("v"))
                + Workbooks.row(2, Workbooks.text("b"), Workbooks.number("2", 0));
        return Stream.of(
                totals("All towns,52"),
                totals("EOF,3"),
                new Case(
                        "subtotals",
                        "k STRING, v INT",
                        "",
                        bytes("k,v⏎North,7"),
                        "North|7",
                        bytes("k,v⏎a,20⏎b,30⏎North Total,50⏎c,2"),
                        "a|20/b|30/c|2",
                        "skip"),
                totals("Total,52⏎Printed on 2 March"),
                shape("renamed", "", "k,v⏎a,1", "a|1", "k,value⏎b,2", "b|2", "aliases"),
                shape("absent", "", "k,v⏎a,1", "a|1", "k⏎b", "b|<null>", "mayBeAbsent"),
                shape("note", "", "k,v⏎Page 1 of 2,1", "Page 1 of 2|1", "k,v⏎b,2⏎Page 1 of 2", "b|2", "skip"),
                shape("empty", "", "k,v⏎a,1", "a|1", "k,v", "", "allowEmpty"),
                shape("repeated", "", "k,v⏎a,1", "a|1", "k,v⏎a,1", "a|1", "allowRepeats"),
                shape("no header", "", "v,k⏎1,a", "a|1", "b,2", "b|2", "header"),
                shape("two separators", "header: false", "a|1", "a|1", "b,c;2", "b,c|2", ";"),
                new Case(
                        "Latin-1",
                        "k STRING, v INT",
                        "",
                        bytes("k,v⏎Müller,1"),
                        "Müller|1",
                        latin,
                        "Jörg|2",
                        "--encoding"),
                new Case(
                        "UTF-8",
                        "k STRING, v INT",
                        "encoding: windows-1252",
                        latin,
                        "Jörg|2",
                        bytes("k,v⏎Müller,1"),
                        "Müller|1",
                        "--encoding"),
                new Case(
                        "UTF-16",
                        "k STRING, v INT",
                        "",
                        bytes("k,v⏎a,1"),
                        "a|1",
                        "k,v\nb,2\n".getBytes(StandardCharsets.UTF_16LE),
                        "b|2",
                        "--encoding"),
                new Case(
                        "two sheets",
                        "k STRING, v INT",
                        "",
                        bytes("k,v⏎a,1"),
                        "a|1",
                        Workbooks.of(false, List.of(), Map.of("A", sheet, "B", sheet)),
                        "b|2",
                        "sheet"));
    }

    @ParameterizedTest
    @MethodSource({"values", "shapes"})
    void followingTheAdviceGivesTheRightValues(Case given, @TempDir Path folder) {
        Map<String, String> settings = new TreeMap<>();
        TestHome home = TestHome.onSharedHive(folder)
                .write(
                        "hql/ddl/1.hql",
                        "CREATE EXTERNAL TABLE DB.f (" + given.columns() + ") PARTITIONED BY (dt STRING) STORED AS ORC")
                .write("routes/f.feed.yaml", feed(given, settings));
        home.run("load", home.file("f_2024-03-01.csv", given.earlier())).exits(0);
        Result result = home.run("load", home.file("f_" + NEW_DAY + ".csv", given.refused()))
                .exits(1);

        // A file with two faults may be refused for one after the other.
        Predicate<String> isChosen = Pattern.compile(given.choices()).asPredicate();
        for (int round = 0; round < 2 && result.exitCode() != 0; round++) {
            SETTING.matcher(result.err())
                    .results()
                    .filter(found -> isChosen.test(found.group()))
                    .forEach(found -> settings.put(found.group(1), filledIn(found.group(2))));
            home.write("routes/f.feed.yaml", feed(given, settings));
            result = home.run(Stream.concat(
                            Stream.of("reload", "f", "--date", NEW_DAY),
                            OPTION.matcher(result.err())
                                    .results()
                                    .filter(found -> isChosen.test(found.group()))
                                    .limit(1)
                                    .flatMap(found -> Stream.of(found.group(1), found.group(2))))
                    .toArray(String[]::new));
        }

        result.exits(0);
        home.run("reload", "f", "--all").exits(0);
        assertThat(Stream.of("2024-03-01", NEW_DAY)
                        .map(day -> String.join("/", home.query("SELECT k, v FROM DB.f WHERE dt = '" + day + "'"))))
                .containsExactly(given.earlierRows(), given.rows());
    }

    /** Two messages leave a blank for what only the user knows. */
    private static String filledIn(String advice) {
        return advice.replace("PATTERN", "yyyy:MM:dd").replace("+HH:MM", "+04:00");
    }

    private static String feed(Case given, Map<String, String> settings) {
        Map<Boolean, List<String>> byLevel = settings.entrySet().stream()
                .map(setting -> setting.getKey() + ": " + setting.getValue())
                .collect(Collectors.partitioningBy(line -> line.startsWith("columns.v.")));
        return "file: f_{date}.csv\ntable: DB.f\n" + given.keys() + "\n" + String.join("\n", byLevel.get(false))
                + "\ncolumns: {v: {" + String.join(", ", byLevel.get(true)).replace("columns.v.", "") + "}}";
    }
}
