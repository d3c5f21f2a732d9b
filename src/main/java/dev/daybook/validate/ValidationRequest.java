package dev.daybook.validate;

import dev.daybook.config.Conventions;
import dev.daybook.config.Conventions.Aspect;
import dev.daybook.config.CsvFormat;
import dev.daybook.source.csv.DecodedFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file to validate, and what its rows are checked against besides the feed.
 *
 * @param date the file's date; null skips the matchesDate check
 * @param own what is certain of this file, because a command gave it or the file was read so before
 * @param remembered how the feed's earlier files were written
 * @param references the allowed values of each foreign key column; a column without an entry is not checked
 * @param otherKeys the keys of the same day's other parts
 * @param work an empty folder for the files that validation writes
 */
public record ValidationRequest(
        Path file,
        @Nullable LocalDate date,
        Map<String, String> parts,
        Conventions own,
        Conventions remembered,
        Map<String, FingerprintSet> references,
        FingerprintSet otherKeys,
        Path work) {
    /** For a file that is checked against no other's keys. */
    public ValidationRequest(
            Path file,
            @Nullable LocalDate date,
            Map<String, String> parts,
            Conventions own,
            Conventions remembered,
            Path work) {
        this(file, date, parts, own, remembered, Map.of(), new FingerprintSet(null), work);
    }

    /** The CSV file that lists every error. It exists only if there were any. */
    public Path errors() {
        return work.resolve("errors.csv");
    }

    /** The header and the bad rows, as sent. It exists only if rows were set aside. */
    public Path setAside() {
        return work.resolve("rows.csv");
    }

    Charset encoding(CsvFormat format) {
        return own.get(Aspect.ENCODING).map(Charset::forName).orElse(format.encoding());
    }

    /** Opens the file as text. */
    public DecodedFile open(CsvFormat format) throws IOException {
        return new DecodedFile(file, encoding(format), format.sheet());
    }

    Optional<String> known(Aspect aspect) {
        return own.get(aspect).or(() -> remembered.get(aspect));
    }

    Optional<String> partFor(String column) {
        return parts.entrySet().stream()
                .filter(part -> part.getKey().equalsIgnoreCase(column))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
