package dev.daybook.inbox;

import com.google.common.base.Suppliers;
import dev.daybook.base.DurableFiles;
import dev.daybook.config.Config;
import dev.daybook.config.Feed;
import dev.daybook.config.FileNameSpec;
import dev.daybook.config.Home;
import dev.daybook.ledger.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the files in the inbox from one listing to the next, and says when each is complete. */
public final class FileCompletionTracker {
    private static final Pattern UPLOAD = Pattern.compile("(?i)\\.(tmp|part|filepart|crdownload|partial|_copying_)$");

    /** How many settle times a single pass waits for a file that keeps changing. */
    private static final int MOST_SETTLE_TIMES = 3;

    public record CompleteFile(Path file, SourceFile.Fingerprint stamp, Instant firstSeen) {}

    /** The files that are complete and have not been taken yet, under the configuration of that moment. */
    public record Listing(Config config, List<CompleteFile> files) {}

    /** The change time also moves when a copy writes into a file of full size and puts its old time back. */
    private record FileState(SourceFile.Fingerprint stamp, String changeTime) {}

    private record TrackedFile(
            FileState state, Instant firstSeen, long firstNanos, long unchangedSinceNanos, boolean taken) {
        TrackedFile withTaken(boolean value) {
            return new TrackedFile(state, firstSeen, firstNanos, unchangedSinceNanos, value);
        }
    }

    private final Home home;
    private final Supplier<Instant> clock;
    private final List<Path> listing = new ArrayList<>();
    private Map<Path, TrackedFile> tracked = new TreeMap<>();
    private Instant lastFirstSeen = Instant.EPOCH;
    private int listingsToAwait = 1;
    private @Nullable Config lastConfig;

    /** The clock gives a time after that of every file in the ledger. */
    public FileCompletionTracker(Home home, Supplier<Instant> clock) {
        this.home = home;
        this.clock = clock;
    }

    /** The name that an upload in progress will have. */
    public static String finalName(String name) {
        return UPLOAD.matcher(name).replaceFirst("");
    }

    public static boolean isHidden(Path relative) {
        return Stream.of(relative.toString().split("/"))
                .anyMatch(name -> name.startsWith(".") || name.startsWith("~$") || name.equals("__MACOSX"));
    }

    static boolean isUploading(Path file) {
        return UPLOAD.matcher(file.toString()).find();
    }

    /** A file that could not be moved out of its folder is left alone. {@link InboxAudit} names the folder. */
    public synchronized void see(Path file) {
        if (!isHidden(home.inbox().relativize(file))
                && !isUploading(file)
                && Files.isWritable(DurableFiles.folderOf(file))) {
            listing.add(file);
        }
    }

    /** Files of one listing count as first seen together, so that their own times decide their order. */
    public synchronized Listing endListing(Config config) throws IOException {
        Supplier<Instant> now = Suppliers.memoize(this::nextFirstSeen);
        long nanos = System.nanoTime();
        Map<Path, TrackedFile> next = new TreeMap<>();
        List<Path> listed = List.copyOf(listing);
        listing.clear();
        boolean isEdited = lastConfig != null && !lastConfig.isSameInstance(config);
        for (Path file : listed) {
            // After an edit, a file that was left for a faulty feed is offered again.
            TrackedFile earlier = Optional.ofNullable(tracked.get(file))
                    .map(known -> isEdited ? known.withTaken(false) : known)
                    .orElse(null);
            stateOf(file)
                    .ifPresent(state -> next.put(
                            file,
                            earlier != null && earlier.state().equals(state)
                                    ? earlier
                                    : earlier == null || earlier.taken()
                                            ? new TrackedFile(state, now.get(), nanos, nanos, false)
                                            : new TrackedFile(
                                                    state, earlier.firstSeen(), earlier.firstNanos(), nanos, false)));
        }
        tracked = next;
        lastConfig = config;
        return new Listing(config, complete(config));
    }

    /** Files that are still settling are not in the ledger yet, and keep their order too if the clock is set back. */
    private Instant nextFirstSeen() {
        lastFirstSeen = Collections.max(List.of(clock.get(), lastFirstSeen.plusMillis(1)));
        return lastFirstSeen;
    }

    /** Says that all has been done that the last listing called for. */
    public synchronized void countListing() {
        listingsToAwait = Math.max(0, listingsToAwait - 1);
    }

    /** A file has just been put in, which a listing that is under way may miss. */
    public synchronized void expectMore() {
        listingsToAwait = 2;
    }

    private Optional<FileState> stateOf(Path file) throws IOException {
        try {
            // A link to a folder leads out of the inbox, to files that are not Daybook's to move.
            if (!DurableFiles.folderOf(file)
                    .toRealPath()
                    .startsWith(home.inbox().toRealPath())) {
                return Optional.empty();
            }
            return Optional.of(new FileState(
                    SourceFile.Fingerprint.of(
                            Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)),
                    Files.getAttribute(file, "unix:ctime", LinkOption.NOFOLLOW_LINKS)
                            .toString()));
        } catch (NoSuchFileException gone) {
            return Optional.empty();
        }
    }

    private List<CompleteFile> complete(Config config) throws IOException {
        List<CompleteFile> complete = new ArrayList<>();
        long nanos = System.nanoTime();
        for (Map.Entry<Path, TrackedFile> entry : tracked.entrySet()) {
            Path file = entry.getKey();
            TrackedFile known = entry.getValue();
            boolean ready = !known.taken()
                    && settleTime(config, file)
                            .filter(settle -> nanos - known.unchangedSinceNanos() >= settle.toNanos())
                            .isPresent();
            if (ready && stateOf(file).equals(Optional.of(known.state()))) {
                complete.add(new CompleteFile(file, known.state().stamp(), known.firstSeen()));
            }
        }
        return complete;
    }

    synchronized void markTaken(CompleteFile taken) {
        tracked.computeIfPresent(
                taken.file(),
                (file, known) -> known.state().stamp().equals(taken.stamp()) ? known.withTaken(true) : known);
    }

    /** How long a file must stay unchanged; empty for a done file, or one whose done file has not come. */
    private Optional<Duration> settleTime(Config config, Path file) {
        List<FileNameSpec> namings = config.feeds().values().stream()
                .map(Feed::naming)
                .filter(Objects::nonNull)
                .toList();
        if (isDoneFile(config, file)) {
            return Optional.empty();
        }
        Optional<FileNameSpec> own = namings.stream()
                .filter(naming -> naming.fits(home.inbox().relativize(file).toString()))
                .findFirst();
        if (own.isPresent()) {
            Optional<Path> marker = own.get().doneFileOf(file);
            return marker.isEmpty()
                    ? Optional.of(own.get().settle())
                    : marker.filter(Files::exists)
                            // A marker that is older than the file's last change does not speak for it.
                            .map(present -> present.toFile().lastModified()
                                            < file.toFile().lastModified()
                                    ? own.get().settle()
                                    : Duration.ZERO);
        }
        return Optional.of(
                doneFilesOf(config, file).anyMatch(Files::exists)
                        ? Duration.ZERO
                        : namings.stream()
                                .map(FileNameSpec::settle)
                                .max(Comparator.naturalOrder())
                                .orElse(FileNameSpec.DEFAULT_SETTLE));
    }

    private boolean isDoneFile(Config config, Path file) {
        String name = file.getFileName().toString();
        return config.feeds().values().stream()
                .map(Feed::naming)
                .anyMatch(naming -> naming != null && naming.isDoneFile(name));
    }

    static Stream<Path> doneFilesOf(Config config, Path file) {
        return config.feeds().values().stream()
                .map(Feed::naming)
                .filter(Objects::nonNull)
                .flatMap(naming -> naming.doneFileOf(file).stream());
    }

    /** Whether a file may be taken soon: one of those with a matching name, or one that no listing has shown yet. */
    public synchronized boolean isBusy(Config config, Predicate<String> names) {
        long nanos = System.nanoTime();
        return listingsToAwait > 0
                || tracked.entrySet().stream()
                        .anyMatch(entry -> !entry.getValue().taken()
                                && names.test(
                                        home.inbox().relativize(entry.getKey()).toString())
                                && settleTime(config, entry.getKey())
                                        .filter(settle -> entry.getValue().unchangedSinceNanos()
                                                                - entry.getValue()
                                                                        .firstNanos()
                                                        <= MOST_SETTLE_TIMES * settle.toNanos()
                                                || nanos - entry.getValue().unchangedSinceNanos() >= settle.toNanos())
                                        .isPresent());
    }

    /** The files that are still changing or lack their done file. */
    public synchronized List<Path> incomplete(Config config) {
        return tracked.entrySet().stream()
                .filter(entry -> !entry.getValue().taken() && !isDoneFile(config, entry.getKey()))
                .map(Map.Entry::getKey)
                .toList();
    }
}
