package dev.daybook.inbox;

import dev.daybook.base.CrashPoint;
import dev.daybook.base.DaybookException;
import dev.daybook.base.DurableFiles;
import dev.daybook.config.Config;
import dev.daybook.config.ConfigError;
import dev.daybook.config.FileNameSpec;
import dev.daybook.config.Home;
import dev.daybook.ledger.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file that is ready to be entered in the ledger. Opening one is slow for a zip, so it is done outside any transaction.
 *
 * @param name its path below the inbox, or the absolute path by which a command gave it
 * @param members what it held, if it is a zip or tar file
 */
public record IncomingFile(
        String name,
        Path file,
        SourceFile.Fingerprint fingerprint,
        Instant firstSeen,
        ContainerExtractor.@Nullable Contents members) {

    static IncomingFile open(Home home, String name, Path file, SourceFile.Fingerprint fingerprint, Instant firstSeen)
            throws IOException {
        if (!FileNameSpec.isContainer(name) || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return new IncomingFile(name, file, fingerprint, firstSeen, null);
        }
        ContainerExtractor.Contents members = ContainerExtractor.unpack(name, file, home.newSpoolFolder());
        CrashPoint.ZIP_UNPACKED.reached();
        return new IncomingFile(name, file, fingerprint, firstSeen, members);
    }

    /** Takes a copy of a file that stays where it is. */
    public static IncomingFile copyOf(Home home, Path file, Instant now) throws IOException {
        Path copy = home.newSpoolFolder().resolve("file");
        Optional<SourceFile.Fingerprint> before = SourceFile.Fingerprint.of(file.toRealPath());
        DurableFiles.copy(file, copy);
        if (!before.equals(SourceFile.Fingerprint.of(file.toRealPath()))) {
            DurableFiles.deleteTree(DurableFiles.folderOf(copy));
            throw DaybookException.failed(file + " is still being written. Load it once it is complete.");
        }
        return open(
                home,
                file.toAbsolutePath().normalize().toString(),
                copy,
                SourceFile.Fingerprint.of(copy).orElseThrow(),
                now);
    }

    /** The faulty feed that it or one of its members may be meant for, if no sound feed takes that name. */
    public Optional<ConfigError> awaitedFeed(Config config) {
        Collection<String> names =
                members instanceof ContainerExtractor.Unpacked zip ? zip.files().values() : List.of(name);
        return config.errors().stream()
                .filter(ConfigError::mayBeFeed)
                .findFirst()
                .filter(error -> names.stream()
                        .anyMatch(each -> FeedMatch.feedsFitting(config, each).isEmpty()));
    }

    /** Deletes what was unpacked from it. */
    void deleteMembers() throws IOException {
        if (members instanceof ContainerExtractor.Unpacked zip) {
            DurableFiles.deleteTree(
                    DurableFiles.folderOf(zip.files().keySet().iterator().next()));
        }
    }
}
