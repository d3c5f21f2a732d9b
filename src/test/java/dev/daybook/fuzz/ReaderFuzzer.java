package dev.daybook.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.base.DurableFiles;
import dev.daybook.config.Conventions;
import dev.daybook.config.TableName;
import dev.daybook.inbox.ContainerExtractor;
import dev.daybook.infer.FeedInference;
import dev.daybook.infer.NameFamily;
import dev.daybook.infer.Sample;
import dev.daybook.support.Reading;
import dev.daybook.support.Tars;
import dev.daybook.support.Workbooks;
import dev.daybook.validate.ValidationResult;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.lang3.StringUtils;

/**
 * The target of .ci/fuzz. An input's first byte picks a reader, its second a feed, and the rest is the file. Anything
 * but a verdict is a fault, and so is a row that goes missing.
 */
public final class ReaderFuzzer {
    private static final String TYPED = "id int; note string; amount decimal(12,2); day date";
    private static final List<String> FEEDS = List.of(
            "",
            "maxBadRows: 100%",
            "header: false\nmaxBadRows: 100%",
            "delimiter: '~|~'\nescape: \\\nmaxBadRows: 100%",
            "encoding: windows-1252\nlocale: de\nkey: id",
            "trailer: {label: Total, countField: 1, sumFields: {amount: 3}, optional: true}\nskip: '^#'",
            "quote: none\ncolumns: {day: {mayBeAbsent: true}, amount: {negative: CR, format: percent}}");
    private static final List<String> COLUMNS = List.of(
            "int|",
            "decimal(30,4)|format: percent, negative: DR",
            "double|",
            "float|",
            "boolean|",
            "array<int>|",
            "date|",
            "timestamp|",
            "timestamp|format: [usual, epoch-seconds, epoch-millis, excel-serial]",
            "timestamp|format: ['d MMM yy kk:mm z', 'M/d/y h:mm a'], yearsFrom: 1950, zone: Europe/London");

    private ReaderFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length < 2) {
            return;
        }
        int choice = Byte.toUnsignedInt(input[1]);
        String feed = FEEDS.get(choice % FEEDS.size());
        byte[] file = Arrays.copyOfRange(input, 2, input.length);
        String text = new String(file, UTF_8);
        switch (Byte.toUnsignedInt(input[0]) % 6) {
            case 0 -> expectVerdict(Reading.of(TYPED, feed, file));
            case 1 -> expectEveryRow(text);
            case 2 -> {
                String[] column = COLUMNS.get(choice % COLUMNS.size()).split("\\|", -1);
                expectVerdict(Reading.of(
                        "id int; v " + column[0],
                        "locale: fr\ncolumns: {v: {" + column[1] + "}}",
                        "id\tv\n1\t" + text + "\n"));
            }
            case 3 ->
                expectVerdict(Reading.of(
                        TYPED,
                        feed,
                        Workbooks.of(
                                choice % 2 == 0,
                                List.of(StringUtils.substringBefore(text, "\n"), "d/m/yy h:mm"),
                                Map.of("Data", StringUtils.substringAfter(text, "\n")))));
            case 4 ->
                inFolder(
                        file,
                        path -> ContainerExtractor.unpack(
                                choice % 2 == 0 ? "f.zip" : "f.tar", path, path.resolveSibling("members")));
            default ->
                inFolder(
                        file,
                        path -> new FeedInference(
                                        "f",
                                        TableName.parse("db.f"),
                                        new NameFamily(
                                                "f.csv",
                                                false,
                                                List.of(),
                                                List.of(new Sample("f.csv", path.getParent(), path, true))),
                                        new FeedInference.Hints(Conventions.NONE, null, null),
                                        path.getParent())
                                .infer());
        }
    }

    private static void inFolder(byte[] file, IOConsumer<Path> reader) throws IOException {
        Path folder = Files.createTempDirectory("fuzz");
        try {
            reader.accept(Files.write(folder.resolve("file"), file));
        } finally {
            DurableFiles.deleteTree(folder);
        }
    }

    private static void expectVerdict(Reading reading) {
        if (reading.result() instanceof ValidationResult.Accepted accepted) {
            assertThat(reading.cells()).hasSize((int) accepted.rows());
            assertThat(reading.errors().isEmpty()).isEqualTo(accepted.setAside() == 0);
        } else {
            assertThat(reading.errors()).isNotEmpty();
        }
    }

    /** Commons CSV counts the rows of a file that it can read, and each must be loaded or set aside. */
    private static void expectEveryRow(String text) {
        String rows = text.replace("'", "");
        Reading reading = Reading.of(
                "first string; second string",
                "delimiter: ','\ntrailer: none\nmaxBadRows: 100%",
                "first,second\n" + rows + "\n");
        // The two differ on purpose over padding before a quote, and over a repeated header.
        if (reading.result() instanceof ValidationResult.Accepted accepted
                && !rows.matches("(?isu).*(?:[ \\t\u00a0\ufeff]\"|first).*")) {
            recordsOf(rows)
                    .ifPresent(records -> assertThat(accepted.rows() + accepted.setAside())
                            .isBetween(
                                    records.stream()
                                            .filter(
                                                    record -> !String.join("", record)
                                                            .matches(
                                                                    "(?:[ \\t\u00a0\ufeff\u001a]|=\"[ \\t\u00a0\ufeff\u001a]*\")*"))
                                            .count(),
                                    (long) records.size()));
        }
    }

    private static Optional<List<CSVRecord>> recordsOf(String rows) {
        try {
            return Optional.of(CSVFormat.DEFAULT.parse(new StringReader(rows)).getRecords());
        } catch (IOException | UncheckedIOException notCsv) {
            return Optional.empty();
        }
    }

    /** Inputs that reach each reader, for the fuzzer to start from. */
    static List<byte[]> seeds() throws IOException {
        String csv =
                "Title\nid,note,amount,day\n1,\"a,\"\"b\"\"\",$1.50,2024-03-01\n2,12\" pipe,(2.25),13/04/2024\n2,Total,-0.75,\n";
        List<byte[]> seeds = new ArrayList<>();
        for (int feed = 0; feed < FEEDS.size(); feed++) {
            seeds.add(input(0, feed, (feed == 3 ? csv.replace(",", "~|~") : csv).getBytes(UTF_8)));
        }
        for (String kind : List.of("gz", "bzip2", "xz", "zstd")) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = CompressorStreamFactory.getSingleton().createCompressorOutputStream(kind, packed)) {
                out.write(csv.getBytes(UTF_8));
            }
            seeds.add(input(0, 1, packed.toByteArray()));
        }
        List<String> values = List.of(
                "1 234",
                "12,5 % DR",
                "1.5e3",
                "USD 1,234.50",
                "yes",
                "1,2",
                "1 août 2024",
                "3/13/2024 10:20:30.5 PM EST",
                "45352.5",
                "1 mars 91 24:00 BST");
        values.forEach(value -> seeds.add(input(2, values.indexOf(value), value.getBytes(UTF_8))));
        seeds.add(input(1, 0, "a,b\r\n\"c\nd\",=\"01\"\n,\n".getBytes(UTF_8)));
        seeds.add(input(
                3,
                1,
                ("0.00%\n"
                                + Workbooks.row(
                                        1,
                                        Stream.of("id", "note", "amount", "day")
                                                .map(Workbooks::text)
                                                .toArray(String[]::new))
                                + Workbooks.row(
                                        3,
                                        Workbooks.number("1", 0),
                                        Workbooks.text("a_x000D_"),
                                        Workbooks.number("0.5", 1),
                                        Workbooks.number("45352", 2)))
                        .getBytes(UTF_8)));
        seeds.add(input(4, 0, Workbooks.zip(Map.of("a/b.csv", "1,2\n"))));
        seeds.add(input(4, 1, Tars.of(Map.of("a/b.csv", "1,2\n"))));
        seeds.add(input(5, 0, csv.getBytes(UTF_8)));
        seeds.add(input(5, 0, "shop;In;\n;kg;%\na;1,5;2%\nb;NA;3%\nAll;1,5;5%\nSource: x\n".getBytes(UTF_8)));
        return seeds;
    }

    private static byte[] input(int reader, int choice, byte[] file) {
        return com.google.common.primitives.Bytes.concat(new byte[] {(byte) reader, (byte) choice}, file);
    }

    /** Writes the seeds to a folder. */
    public static void main(String[] arguments) throws IOException {
        List<byte[]> seeds = seeds();
        for (byte[] seed : seeds) {
            Files.write(Files.createDirectories(Path.of(arguments[0])).resolve("seed-" + seeds.indexOf(seed)), seed);
        }
    }
}
