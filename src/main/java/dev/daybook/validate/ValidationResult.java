package dev.daybook.validate;

import dev.daybook.config.Conventions;
import dev.daybook.config.Trailer;
import java.util.List;

/** The outcome of validating a file. Closing it releases the keys. */
public sealed interface ValidationResult extends AutoCloseable {
    @Override
    default void close() {}

    /**
     * The file can be loaded. The number of rows read is {@code rows} plus {@code setAside}.
     *
     * @param rowsDigest equal for files with the same text below their headers
     * @param conventions how the file was read, together with what the feed remembered
     * @param notes warnings for the user, one line each
     */
    record Accepted(
            long rows,
            long setAside,
            String sha256,
            String rowsDigest,
            FingerprintSet keys,
            Conventions conventions,
            List<String> notes)
            implements ValidationResult {
        @Override
        public void close() {
            keys.close();
        }
    }

    /**
     * The file cannot be loaded. The headline says why in one line, and the details group the errors by cause.
     *
     * @param trailers those that the file seems to end in, and that the feed does not declare
     */
    record Rejected(String headline, List<String> details, boolean badReferences, List<Trailer> trailers)
            implements ValidationResult {}
}
