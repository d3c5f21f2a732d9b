package dev.daybook.source;

import dev.daybook.source.csv.FileRejectedException;
import dev.daybook.source.csv.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Reads a zip file's members within the limit on expansion, and checks each against its checksum. */
public final class ZipReader implements Closeable {
    private static final String DAMAGED = "the file is truncated or damaged; send it again";

    private final ZipFile zip;
    private final long size;

    public ZipReader(Path file) throws IOException {
        size = Files.size(file);
        zip = reading(() -> ZipFile.builder().setPath(file).get());
    }

    /** Rejects the file at once if its members are too large or cannot be read. */
    public List<ZipArchiveEntry> members() {
        List<ZipArchiveEntry> members = Collections.list(zip.getEntries()).stream()
                .filter(entry -> !entry.isDirectory())
                .toList();
        long allowed = Limits.largestExpansion(size);
        for (ZipArchiveEntry member : members) {
            allowed -= member.getSize();
            if (allowed < 0) {
                throw new FileRejectedException(0, Limits.expandsTooFar());
            }
            if (member.getSize() < 0 || !zip.canReadEntryData(member)) {
                throw new FileRejectedException(
                        0, "the zip file is encrypted, or packed by an unusual method; send a plain one");
            }
        }
        return members;
    }

    public void copy(ZipArchiveEntry member, OutputStream out) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(reading(() -> zip.getInputStream(member)), new CRC32())) {
            copy(in, member.getSize(), out);
            if (in.getChecksum().getValue() != member.getCrc()) {
                throw new FileRejectedException(0, DAMAGED);
            }
        }
    }

    /** Copies a member of any container, which must have the size that the container states. */
    public static void copy(InputStream in, long size, OutputStream out) throws IOException {
        byte[] buffer = new byte[1 << 16];
        long written = 0;
        for (int count = reading(() -> in.read(buffer));
                count >= 0 && written <= size;
                count = reading(() -> in.read(buffer))) {
            out.write(buffer, 0, count);
            written += count;
        }
        if (written != size) {
            throw damaged();
        }
    }

    /** A failure to read is the file's fault. One to write is the disk's, and must not reject it. */
    public static <T extends @Nullable Object> T reading(IOSupplier<T> step) {
        try {
            return step.get();
        } catch (IOException | IllegalArgumentException e) {
            throw damaged();
        }
    }

    public static FileRejectedException damaged() {
        return new FileRejectedException(0, DAMAGED);
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
