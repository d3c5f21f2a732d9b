package dev.daybook.validate;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.daybook.base.FormulaEscaper;
import dev.daybook.base.MessageText;
import dev.daybook.config.Trailer;
import dev.daybook.source.csv.ValidationError;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Streams every validation error to a file, and keeps only a count and a few examples of each cause in memory. */
public final class ErrorFileWriter implements Closeable {
    private static final int EXAMPLES = 2;
    private static final int CAUSES_SHOWN = 8;
    private static final int LONGEST_VALUE = 1000;

    private record Cause(String column, String text) {}

    private static final class Tally {
        private final List<ValidationError> examples = new ArrayList<>();
        private long count;
    }

    private final Path file;
    private final Map<Cause, Tally> tallies = new LinkedHashMap<>();
    private @Nullable CsvWriter csv;

    ErrorFileWriter(Path file) throws IOException {
        this.file = file;
        Files.deleteIfExists(file);
    }

    /** Rejects a file without reading it, and writes the reason to the errors file. */
    public static ValidationResult.Rejected rejectWhole(Path errors, String reason) throws IOException {
        try (ErrorFileWriter faults = new ErrorFileWriter(errors)) {
            return faults.reject(new ValidationError(0, "", "", reason), List.of());
        }
    }

    void add(ValidationError fault) throws IOException {
        write(fault);
        Tally totals = tallies.computeIfAbsent(new Cause(fault.column(), fault.cause()), cause -> new Tally());
        if (totals.count++ < EXAMPLES) {
            totals.examples.add(new ValidationError(
                    fault.line(),
                    fault.column(),
                    StringUtils.left(fault.value(), LONGEST_VALUE),
                    fault.cause(),
                    fault.detail()));
        }
    }

    /** Writes a last error, which concerns the whole file, and returns the rejection. */
    ValidationResult.Rejected reject(ValidationError fault, List<Trailer> trailers) throws IOException {
        write(fault);
        String value = fault.value().isEmpty() ? "" : MessageText.quoted(fault.value());
        String place = fault.line() == 0 ? "" : "line " + fault.line();
        return new ValidationResult.Rejected(
                fault.column().isEmpty()
                        ? place
                                + (value.isEmpty() ? "" : " (" + value + ")")
                                + (place.isEmpty() ? "" : ": ")
                                + fault.reason()
                        : place + ", " + fault.column() + ": " + value + " " + fault.reason(),
                summary(),
                false,
                trailers);
    }

    private void write(ValidationError fault) throws IOException {
        if (csv == null) {
            csv = CsvWriter.builder()
                    .lineDelimiter(LineDelimiter.LF)
                    .build(file)
                    .writeRecord("line", "column", "value", "reason");
        }
        csv.writeRecord(
                fault.line() == 0 ? "" : String.valueOf(fault.line()),
                fault.column(),
                FormulaEscaper.safe(fault.value()
                        .codePoints()
                        .limit(LONGEST_VALUE)
                        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                        .toString()),
                fault.reason());
    }

    boolean hasCause(String text) {
        return tallies.keySet().stream().anyMatch(cause -> cause.text().equals(text));
    }

    /** Returns one line for each of the most common causes. */
    List<String> summary() {
        List<String> lines = new ArrayList<>();
        tallies.entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> -entry.getValue().count))
                .limit(CAUSES_SHOWN)
                .forEach(entry -> {
                    Cause cause = entry.getKey();
                    Tally totals = entry.getValue();
                    lines.add(MessageText.count(totals.count, "row") + ": "
                            + (cause.column().isEmpty() ? "" : cause.column() + " ") + cause.text() + ". "
                            + totals.examples.stream()
                                    .map(fault -> "Line " + fault.line() + ": " + MessageText.quoted(fault.value())
                                            + (fault.detail().isEmpty() ? "" : ", " + fault.detail()))
                                    .collect(joining(". ")));
                });
        if (tallies.size() > CAUSES_SHOWN) {
            lines.add("and " + MessageText.count(tallies.size() - CAUSES_SHOWN, "more cause"));
        }
        return lines;
    }

    @Override
    public void close() throws IOException {
        if (csv != null) {
            csv.close();
        }
    }
}
