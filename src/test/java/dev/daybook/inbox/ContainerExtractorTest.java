package dev.daybook.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.base.DurableFiles;
import dev.daybook.support.Tars;
import dev.daybook.support.TestHome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ContainerExtractorTest {
    private static Map<String, String> unpack(String name, byte[] bytes) throws IOException {
        Path folder = Files.createTempDirectory("container");
        try {
            Map<String, String> members = new TreeMap<>();
            switch (ContainerExtractor.unpack(
                    name, Files.write(folder.resolve("file"), bytes), folder.resolve("members"))) {
                case ContainerExtractor.Unreadable unreadable -> members.put("", unreadable.reason());
                case ContainerExtractor.Unpacked unpacked ->
                    unpacked.files().forEach((file, member) -> members.put(member, TestHome.text(file)));
            }
            return members;
        } finally {
            DurableFiles.deleteTree(folder);
        }
    }

    @Property(seed = "1", tries = 40)
    void aTarGivesAllItsMembersOrIsRefused(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Map<String, String> members = new TreeMap<>();
        for (int member = random.nextInt(4); member >= 0; member--) {
            members.put("in/f" + member + ".csv", "x".repeat(random.nextInt(3) * 256 + random.nextInt(2)));
        }
        byte[] tar = Tars.of(members);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(tar);
        }
        assertThat(unpack("f.tar", tar)).isEqualTo(members);
        assertThat(unpack("f.tar.gz", packed.toByteArray())).isEqualTo(members);
        for (int length = 256; length < tar.length - 512; length += 256) {
            assertThat(unpack("f.tar", Arrays.copyOf(tar, length)))
                    .as("cut at %d", length)
                    .containsOnlyKeys("");
        }
    }

    @Test
    void aMembersNameLeadsNowhere() throws IOException {
        assertThat(unpack("f.tar", Tars.of(Map.of("../../a.csv", "x")))).containsOnlyKeys("a.csv");
    }
}
