package dev.daybook.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.CountingInputStream;
import dev.daybook.source.Compression;
import dev.daybook.source.ForeignFormat;
import dev.daybook.source.xlsx.SheetReader;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A file opened as text, and hashed on the way. It is unpacked if it is compressed, and a workbook gives one sheet. */
public final class DecodedFile implements Closeable {
    /** Replaces bytes that cannot be decoded, so that the scanner can report their line. It is a Unicode noncharacter. */
    public static final char UNDECODABLE = '\uFFFF';

    private static final String ZIP = "504b0304";

    private final MessageDigest sha256 = DigestUtils.getSha256Digest();
    private final CountingInputStream file;
    private final boolean isWorkbook;
    private final boolean isCompressed;
    private final Charset charset;
    private final Reader text;

    /** {@code sheet} matters only for a workbook, and is null for the only one with data. */
    public DecodedFile(Path path, Charset encoding, @Nullable String sheet) throws IOException {
        file = new CountingInputStream(new DigestInputStream(Files.newInputStream(path), sha256));
        Closeable opened = file;
        try {
            BufferedInputStream stored = new BufferedInputStream(file, 1 << 16);
            isWorkbook = Compression.signature(stored).startsWith(ZIP);
            isCompressed = isWorkbook || Compression.isCompressed(Compression.signature(stored));
            if (isWorkbook) {
                charset = UTF_8;
                text = SheetReader.open(path, sheet);
                return;
            }
            BufferedInputStream bytes = Compression.unpack(stored, Files.size(path));
            opened = bytes;
            refuseOtherFormats(Compression.signature(bytes));
            BOMInputStream marked = BOMInputStream.builder()
                    .setInputStream(bytes)
                    .setByteOrderMarks(
                            ByteOrderMark.UTF_8,
                            ByteOrderMark.UTF_16LE,
                            ByteOrderMark.UTF_16BE,
                            ByteOrderMark.UTF_32LE,
                            ByteOrderMark.UTF_32BE)
                    .get();
            charset = Charsets.toCharset(marked.getBOMCharsetName(), encoding);
            text = new InputStreamReader(
                    marked,
                    charset.newDecoder()
                            .onMalformedInput(CodingErrorAction.REPLACE)
                            .onUnmappableCharacter(CodingErrorAction.REPLACE)
                            .replaceWith(String.valueOf(UNDECODABLE)));
        } catch (IOException | RuntimeException e) {
            opened.close();
            throw e;
        }
    }

    private static void refuseOtherFormats(String signature) {
        if (signature.startsWith(ZIP) || Compression.isCompressed(signature)) {
            throw new FileRejectedException(0, "the file is packed twice; send it packed once");
        }
        ForeignFormat.ofSignature(signature).ifPresent(reason -> {
            throw new FileRejectedException(0, reason);
        });
    }

    public Reader text() {
        return text;
    }

    public Charset charset() {
        return charset;
    }

    public boolean isWorkbook() {
        return isWorkbook;
    }

    /** Such a file cannot be cut off unnoticed. A workbook is compressed too. */
    public boolean isCompressed() {
        return isCompressed;
    }

    public long bytesRead() {
        return file.getCount();
    }

    /** Returns the hash of the file's bytes on disk. Call it once, after all the text has been read. */
    public String sha256() throws IOException {
        file.transferTo(OutputStream.nullOutputStream());
        return HexFormat.of().formatHex(sha256.digest());
    }

    @Override
    public void close() throws IOException {
        try (file) {
            text.close();
        }
    }
}
