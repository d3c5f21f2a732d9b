package dev.daybook.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Names the kinds of file that Daybook does not read, and says what to send instead. */
public final class ForeignFormat {
    private static final String PGP = "encrypted or signed with PGP; decrypt it before it reaches the inbox";

    /** By a regular expression for the first bytes, in hexadecimal. */
    private static final Map<String, String> BY_SIGNATURE = Map.of(
            "d0cf11e0",
            "an old Excel workbook (.xls), or one with a password; save it as .xlsx or CSV, without a password",
            "25504446",
            "a PDF document; send the data as CSV",
            "377abcaf",
            "a 7-Zip archive; send it as .gz or .zip, or uncompressed",
            "526172211a07",
            "a RAR archive; send it as .gz or .zip, or uncompressed",
            "5041523115",
            "a Parquet file; send the data as CSV",
            "4f626a01",
            "an Avro file; send the data as CSV",
            hex("-----BEGIN PGP"),
            PGP,
            "(84..03|85....03|8c..04|c1([0-7].|[cd]...)0[36]|c3[0-7].0[456])",
            PGP);

    private static final Pattern JSON = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*\"");
    private static final int LINES_COMPARED = 30;

    private ForeignFormat() {}

    private static String hex(String text) {
        return HexFormat.of().formatHex(text.getBytes(UTF_8));
    }

    public static Optional<String> ofFile(Path file) throws IOException {
        try (BufferedInputStream bytes = new BufferedInputStream(Files.newInputStream(file))) {
            return ofSignature(Compression.signature(bytes));
        }
    }

    public static Optional<String> ofSignature(String signature) {
        return BY_SIGNATURE.entrySet().stream()
                .filter(format -> signature.matches(format.getKey() + ".*"))
                .findFirst()
                .map(format -> sentence(format.getValue()));
    }

    /** For a text that no separator splits into the columns. */
    public static Optional<String> ofText(String text) {
        if (JSON.matcher(text).lookingAt()) {
            return Optional.of(sentence("JSON; send the data as CSV"));
        }
        return hasFixedWidths(text.lines()
                        .filter(line -> !line.isBlank())
                        .limit(LINES_COMPARED)
                        .toList())
                ? Optional.of(sentence("text in columns of fixed width; send it with a separator between the fields"))
                : Optional.empty();
    }

    /** Whether the lines are padded with spaces, and either are equally long or all have a space in the same place. */
    private static boolean hasFixedWidths(List<String> lines) {
        if (lines.size() < 2
                || 2
                                * lines.stream()
                                        .filter(line -> line.strip().contains("  "))
                                        .count()
                        < lines.size()) {
            return false;
        }
        IntSummaryStatistics lengths = lines.stream().mapToInt(String::length).summaryStatistics();
        return lengths.getMin() == lengths.getMax()
                || IntStream.range(1, lengths.getMin())
                        .anyMatch(at -> lines.stream().allMatch(line -> line.charAt(at) == ' '));
    }

    public static String sentence(String what) {
        return "the file is not CSV but " + what;
    }
}
