package dev.daybook.validate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.source.csv.DecodedFile;
import dev.daybook.source.csv.FileRejectedException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;

/**
 * Rejects a file in UTF-8 that is about to be read in an older encoding. Those accept any bytes, so Müller would load as
 * MÃ¼ller. Text that really is in one of them is hardly ever valid UTF-8.
 */
public final class EncodingCheck {
    private EncodingCheck() {}

    public static void refuseIfUtf8(Path file, Charset encoding) throws IOException {
        if (!encoding.name().startsWith("UTF-") && hasAccentsInUtf8(file)) {
            throw new FileRejectedException(
                    0,
                    Suspicion.UTF_8.phrase() + ", and its accents would be garbled if it were read as " + encoding
                            + "; give daybook load or reload the option --encoding UTF-8");
        }
    }

    private static boolean hasAccentsInUtf8(Path file) throws IOException {
        boolean isAscii = true;
        try (DecodedFile source = new DecodedFile(file, UTF_8, null)) {
            char[] buffer = new char[1 << 16];
            for (int count = source.text().read(buffer);
                    count >= 0;
                    count = source.text().read(buffer)) {
                for (int at = 0; at < count; at++) {
                    if (buffer[at] == DecodedFile.UNDECODABLE) {
                        return false;
                    }
                    isAscii &= buffer[at] < 0x80;
                }
            }
        }
        return !isAscii;
    }
}
