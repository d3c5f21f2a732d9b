package dev.daybook.source;

import com.github.luben.zstd.ZstdInputStream;
import dev.daybook.source.csv.FileRejectedException;
import dev.daybook.source.csv.Limits;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.tukaani.xz.SingleXZInputStream;

/** Unpacks a compressed stream, which it knows by its first bytes. */
public final class Compression {
    /** Enough for the highest level of xz. */
    private static final int XZ_MEMORY_KB = 128 << 10;

    private enum Kind {
        GZIP("1f8b.*", GzipCompressorInputStream::new),
        BZIP2("425a683[1-9](314159265359|177245385090).*", BZip2CompressorInputStream::new),
        XZ("fd377a585a00.*", in -> new SingleXZInputStream(in, XZ_MEMORY_KB)),
        ZSTANDARD("(28b52ffd|5.2a4d18).*", ZstdInputStream::new);

        private final String signature;

        @SuppressWarnings("ImmutableEnumChecker") // These functions have no state.
        private final IOFunction<InputStream, InputStream> opener;

        Kind(String signature, IOFunction<InputStream, InputStream> opener) {
            this.signature = signature;
            this.opener = opener;
        }
    }

    private Compression() {}

    /** The first bytes of a stream in hexadecimal. They stay unread. */
    public static String signature(BufferedInputStream bytes) throws IOException {
        bytes.mark(32);
        String first = HexFormat.of().formatHex(bytes.readNBytes(32));
        bytes.reset();
        return first;
    }

    private static Optional<Kind> kindOf(String signature) {
        return Stream.of(Kind.values())
                .filter(kind -> signature.matches(kind.signature))
                .findFirst();
    }

    public static boolean isCompressed(String signature) {
        return kindOf(signature).isPresent();
    }

    /** Returns the stream itself if it is not compressed. {@code size} is its length in bytes. */
    public static BufferedInputStream unpack(BufferedInputStream bytes, long size) throws IOException {
        return kindOf(signature(bytes))
                .map(kind -> new BufferedInputStream(new Unpacked(kind, bytes, size), 1 << 16))
                .orElse(bytes);
    }

    /** Reads one compressed stream after another. Tapes and some transfers pad them with zeros. */
    private static final class Unpacked extends InputStream {
        private final Kind kind;
        private final BufferedInputStream compressed;
        private InputStream current = InputStream.nullInputStream();
        private long allowed;
        private boolean ended;

        Unpacked(Kind kind, BufferedInputStream compressed, long size) {
            this.kind = kind;
            this.compressed = compressed;
            this.allowed = Limits.largestExpansion(size);
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) {
            int count;
            try {
                count = ended ? -1 : current.read(buffer, offset, length);
                while (count < 0 && openNext()) {
                    count = current.read(buffer, offset, length);
                }
            } catch (IOException | IndexOutOfBoundsException | IllegalArgumentException e) {
                throw new FileRejectedException(
                        0,
                        "the " + kind.name().toLowerCase(Locale.ROOT) + " file is truncated or damaged; send it again");
            }
            allowed -= count;
            if (allowed < 0) {
                throw new FileRejectedException(0, Limits.expandsTooFar());
            }
            return count;
        }

        private boolean openNext() throws IOException {
            current.close();
            int next;
            do {
                compressed.mark(1);
                next = compressed.read();
            } while (next == 0);
            ended = next < 0;
            if (!ended) {
                compressed.reset();
                current = kind.opener.apply(CloseShieldInputStream.wrap(compressed));
            }
            return !ended;
        }

        @Override
        public void close() throws IOException {
            try (compressed) {
                current.close();
            }
        }
    }
}
