package dev.daybook.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.daybook.base.DurableFiles;
import dev.daybook.base.MessageText;
import dev.daybook.config.FileNameSpec;
import dev.daybook.source.Compression;
import dev.daybook.source.ZipReader;
import dev.daybook.source.csv.FileRejectedException;
import dev.daybook.source.csv.Limits;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.input.BoundedInputStream;

/** Unpacks a zip or tar file. Members get numbers for names on disk, so theirs can lead nowhere. */
public final class ContainerExtractor {
    public sealed interface Contents {}

    /** Each member's name, by where it lies. */
    public record Unpacked(Map<Path, String> files) implements Contents {}

    public record Unreadable(String reason) implements Contents {}

    private static final int TAR_RECORD = 512;

    private final Path folder;
    private final Map<Path, String> files = new LinkedHashMap<>();

    private ContainerExtractor(Path folder) {
        this.folder = folder;
    }

    /** The name says which kind it is. */
    public static Contents unpack(String name, Path file, Path folder) throws IOException {
        ContainerExtractor extractor = new ContainerExtractor(Files.createDirectories(folder));
        try {
            if (FileNameSpec.plain(name).toLowerCase(Locale.ROOT).endsWith(".zip")) {
                extractor.unzip(file);
            } else {
                extractor.untar(file);
            }
            if (extractor.files.isEmpty()) {
                throw new FileRejectedException(0, "it holds no files");
            }
            DurableFiles.sync(folder);
            DurableFiles.sync(DurableFiles.folderOf(folder));
            return new Unpacked(extractor.files);
        } catch (FileRejectedException refusal) {
            DurableFiles.deleteTree(folder);
            return new Unreadable(refusal.fault().reason());
        }
    }

    private void unzip(Path file) throws IOException {
        try (ZipReader zip = new ZipReader(file)) {
            List<ZipArchiveEntry> members = zip.members().stream()
                    .filter(member -> isWanted(member.getName()))
                    .toList();
            checkCount(members.size());
            for (ZipArchiveEntry member : members) {
                extract(member.getName(), member.getLastModifiedTime(), out -> zip.copy(member, out));
            }
        }
    }

    private void untar(Path file) throws IOException {
        try (BufferedInputStream stored = new BufferedInputStream(Files.newInputStream(file));
                BoundedInputStream bytes = BoundedInputStream.builder()
                        .setInputStream(Compression.unpack(stored, Files.size(file)))
                        .get();
                TarArchiveInputStream tar = new TarArchiveInputStream(bytes, UTF_8.name())) {
            long allowed = Limits.largestExpansion(Files.size(file));
            long endOfMembers = 0;
            for (TarArchiveEntry next = ZipReader.reading(tar::getNextEntry);
                    next != null;
                    next = ZipReader.reading(tar::getNextEntry)) {
                TarArchiveEntry member = next;
                endOfMembers = bytes.getCount() + member.getSize();
                allowed -= member.getRealSize();
                if (allowed < 0 || !member.isCheckSumOK()) {
                    throw allowed < 0 ? new FileRejectedException(0, Limits.expandsTooFar()) : ZipReader.damaged();
                }
                if (member.isLink()) {
                    throw new FileRejectedException(
                            0,
                            "it holds a hard link, " + MessageText.quoted(member.getName())
                                    + "; pack it with tar --hard-dereference");
                }
                if (member.isFile() && !member.isSymbolicLink() && isWanted(member.getName())) {
                    checkCount(files.size() + 1);
                    extract(
                            member.getName(),
                            member.getLastModifiedTime(),
                            out -> ZipReader.copy(tar, member.getRealSize(), out));
                }
            }
            // The library takes a file that is cut off between two members for a whole one, which ends in an empty
            // record.
            IOUtils.consume(bytes);
            if (bytes.getCount() < (Math.ceilDiv(endOfMembers, TAR_RECORD) + 1) * TAR_RECORD) {
                throw ZipReader.damaged();
            }
        }
    }

    private static void checkCount(int members) {
        if (members > Limits.CONTAINER_MEMBERS) {
            throw new FileRejectedException(
                    0,
                    "it holds more than " + MessageText.count(Limits.CONTAINER_MEMBERS, "file")
                            + ", which is the limit");
        }
    }

    private static boolean isWanted(String name) {
        return !FileCompletionTracker.isHidden(safeName(name));
    }

    private static Path safeName(String name) {
        return Path.of(Stream.of(MessageText.oneLine(name).split("[/\\\\]"))
                .filter(segment -> !segment.matches("\\.*"))
                .collect(joining("/")));
    }

    private void extract(String name, FileTime modified, IOConsumer<OutputStream> content) throws IOException {
        Path target = folder.resolve(String.valueOf(files.size()));
        try (OutputStream out = Files.newOutputStream(target)) {
            content.accept(out);
        }
        Files.setLastModifiedTime(target, modified);
        DurableFiles.sync(target);
        files.put(target, safeName(name).toString());
    }
}
