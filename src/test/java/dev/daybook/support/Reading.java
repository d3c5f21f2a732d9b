package dev.daybook.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.daybook.base.DurableFiles;
import dev.daybook.config.Column;
import dev.daybook.config.Conventions;
import dev.daybook.config.Feed;
import dev.daybook.validate.CsvRowSink;
import dev.daybook.validate.FeedSchema;
import dev.daybook.validate.FileValidator;
import dev.daybook.validate.ValidationRequest;
import dev.daybook.validate.ValidationResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A file read without Hive: its verdict, the rows that would load, as CSV without a header, and its errors file. */
public record Reading(ValidationResult result, String rows, String errors, String setAside) {
    /** Columns are written as in {@code id int; name string}. */
    public static Reading of(String columns, String feedKeys, String text) {
        return of(columns, feedKeys, text.getBytes(UTF_8));
    }

    public static FeedSchema schema(String columns, String feedKeys) {
        return new FeedSchema(
                Feed.parse("f", "file: f.csv\ntable: db.t\n" + feedKeys),
                Stream.of(columns.split("; *"))
                        .map(column -> new Column(column.split(" ")[0], column.split(" ")[1]))
                        .toList(),
                null);
    }

    public static Reading of(String columns, String feedKeys, byte[] bytes) {
        return of(columns, feedKeys, bytes, Conventions.NONE);
    }

    /** Reads a file of a feed that has loaded three earlier ones with the same text. */
    public static Reading after(String earlier, String columns, String feedKeys, String text) {
        Conventions remembered = Conventions.NONE;
        for (int file = 0; file < 3; file++) {
            remembered = of(columns, feedKeys, earlier.getBytes(UTF_8), remembered)
                    .accepted()
                    .conventions()
                    .inheritable();
        }
        return of(columns, feedKeys, text.getBytes(UTF_8), remembered);
    }

    private static Reading of(String columns, String feedKeys, byte[] bytes, Conventions remembered) {
        try {
            Path work = Files.createTempDirectory("reading");
            try {
                FeedSchema schema = schema(columns, feedKeys);
                ValidationRequest request = new ValidationRequest(
                        Files.write(work.resolve("f.csv"), bytes),
                        LocalDate.of(2024, 3, 1),
                        Map.of(),
                        Conventions.NONE,
                        remembered,
                        work);
                CsvRowSink printed = new CsvRowSink(schema, work.resolve("printed"));
                ValidationResult result = FileValidator.read(schema, request, printed, progress -> {});
                return new Reading(
                        result,
                        result instanceof ValidationResult.Accepted
                                ? StringUtils.substringAfter(Files.readString(printed.file()), "\n")
                                : null,
                        textOf(request.errors()),
                        textOf(request.setAside()));
            } finally {
                DurableFiles.deleteTree(work);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String textOf(Path file) throws IOException {
        return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    }

    public ValidationResult.Accepted accepted() {
        assertThat(result).isInstanceOf(ValidationResult.Accepted.class);
        return (ValidationResult.Accepted) result;
    }

    public Reading loads(String expectedRows) {
        accepted();
        assertThat(rows).isEqualTo(expectedRows);
        return this;
    }

    public Reading isRejected(String... words) {
        assertThat(result).as(rows).isInstanceOf(ValidationResult.Rejected.class);
        ValidationResult.Rejected rejected = (ValidationResult.Rejected) result;
        assertThat(rejected.headline() + rejected.details()).contains(words);
        return this;
    }

    public List<List<String>> cells() {
        accepted();
        return CsvReader.builder().skipEmptyLines(false).ofCsvRecord(rows).stream()
                .map(CsvRecord::getFields)
                .toList();
    }
}
