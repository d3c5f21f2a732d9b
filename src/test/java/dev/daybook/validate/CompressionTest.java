package dev.daybook.validate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.daybook.support.Reading;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest {
    private static final String COLUMNS = "id int; name string";

    private static byte[] pack(String kind, String start, String repeated, int times) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = CompressorStreamFactory.getSingleton().createCompressorOutputStream(kind, bytes)) {
            out.write(start.getBytes(UTF_8));
            for (int i = 0; i < times; i++) {
                out.write(repeated.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @Provide
    Arbitrary<String> kinds() {
        return Arbitraries.of("gz", "bzip2", "xz", "zstd");
    }

    @Property(seed = "1", tries = 40)
    void aFileLoadsInSeveralStreamsOrPaddedAndNeverWhenCutShort(@ForAll("kinds") String kind, @ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        String rows = random.ints(1 + random.nextInt(300), 0, 1_000_000)
                .mapToObj(id -> id + ",é" + id + "\n")
                .collect(joining());
        byte[] packed = pack(kind, "id,name\n", rows, 1);
        Reading.of(COLUMNS, "", packed).loads(rows);
        Reading.of(COLUMNS, "", Arrays.copyOf(packed, packed.length + (kind.equals("zstd") ? 0 : random.nextInt(600))))
                .loads(rows);
        Reading.of(COLUMNS, "", com.google.common.primitives.Bytes.concat(packed, pack(kind, "7,z\n", "", 0)))
                .loads(rows + "7,z\n");
        Reading.of(COLUMNS, "", Arrays.copyOf(packed, random.nextInt(10, packed.length)))
                .isRejected("truncated");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "zstd"})
    void oneThatExpandsTooFarIsRefused(String kind) throws IOException {
        Reading.of(COLUMNS, "", pack(kind, "id,name\n", " ".repeat(100_000) + "\n", 1100))
                .isRejected("200 times");
    }

    @ParameterizedTest
    @CsvSource({"85010c03a1b2, PGP", "8c0d04090302, PGP", "c15e03a1b2c3, PGP", "d0cf11e0a1b1, .xls", "255044462d31, PDF"
    })
    void whatIsNotReadIsNamed(String start, String name) {
        Reading.of(COLUMNS, "", HexFormat.of().parseHex(start)).isRejected("not CSV but", name);
    }
}
