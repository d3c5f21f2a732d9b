package dev.daybook.inbox;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.daybook.base.DaybookException;
import dev.daybook.base.MessageText;
import dev.daybook.config.Config;
import dev.daybook.config.Feed;
import dev.daybook.config.FileNameSpec;
import dev.daybook.events.EventLog;
import dev.daybook.events.HomeEvent;
import dev.daybook.ledger.Delivery;
import dev.daybook.ledger.Ledger;
import dev.daybook.ledger.SourceFile;
import dev.daybook.source.ForeignFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Enters files in the ledger, as waiting deliveries or as rejected. It moves nothing, so any process may call it. */
public final class DeliveryRegistrar {
    /**
     * How a file has come.
     *
     * @param request the command that gave it; 0 for the inbox
     */
    public record Origin(FeedMatch.Overrides overrides, Delivery.Kind kind, long request) {
        static final Origin INBOX = new Origin(FeedMatch.Overrides.NOTHING, Delivery.Kind.ARRIVAL, 0);
    }

    private final Ledger ledger;
    private final EventLog events;
    private final FileArchiver archiver;
    private final RejectionWriter rejections;

    public DeliveryRegistrar(Ledger ledger, EventLog events, FileArchiver archiver, RejectionWriter rejections) {
        this.events = events;
        this.ledger = ledger;
        this.archiver = archiver;
        this.rejections = rejections;
    }

    /** Returns the feeds that the file is for. Call it inside a transaction. */
    public Set<String> register(Config config, IncomingFile incoming, Origin origin) {
        String name = incoming.name().startsWith("/")
                ? Path.of(incoming.name()).getFileName().toString()
                : incoming.name();
        SourceFile file = ledger.sourceFiles()
                .add(name, config.home().relative(incoming.file()), incoming.fingerprint(), incoming.firstSeen());
        try {
            if (Files.isSymbolicLink(incoming.file())) {
                return reject(file, origin, "it is a symbolic link; put the file itself in the inbox");
            }
            if (!Files.isRegularFile(incoming.file()) || !Files.isReadable(incoming.file())) {
                return reject(
                        file, origin, "Daybook may not read it; correct its permissions and move it back to the inbox");
            }
            if (incoming.members() instanceof ContainerExtractor.Unreadable unreadable) {
                return reject(file, origin, unreadable.reason());
            }
            return incoming.members() instanceof ContainerExtractor.Unpacked zip
                    ? registerMembers(config, incoming, file, zip, origin)
                    : queue(config, incoming, file, origin);
        } catch (IOException e) {
            throw DaybookException.storage(e);
        }
    }

    private Set<String> registerMembers(
            Config config, IncomingFile incoming, SourceFile file, ContainerExtractor.Unpacked zip, Origin origin)
            throws IOException {
        Set<String> wanted = Set.copyOf(FeedMatch.wanted(config, zip.files().values(), origin.overrides()));
        Optional<String> refusal = wanted.isEmpty()
                ? Optional.of(noMemberFits(zip))
                : clash(
                        config,
                        zip.files().values().stream().filter(wanted::contains).toList(),
                        origin.overrides());
        if (refusal.isPresent()) {
            incoming.deleteMembers();
            return reject(file, origin, refusal.get());
        }
        archiver.planMove(file, config.home().archive().resolve("zip.files"));
        Set<String> feeds = new HashSet<>();
        Map<Path, String> others = Maps.filterValues(zip.files(), name -> !wanted.contains(name));
        if (!others.isEmpty()) {
            events.record(new HomeEvent.MembersLeftOut(file.name(), List.copyOf(others.values()), origin.request()));
        }
        for (Path other : others.keySet()) {
            Files.delete(other);
        }
        for (Map.Entry<Path, String> member :
                Maps.filterValues(zip.files(), wanted::contains).entrySet()) {
            SourceFile.Fingerprint fingerprint =
                    SourceFile.Fingerprint.of(member.getKey()).orElseThrow();
            feeds.addAll(register(
                    config,
                    new IncomingFile(member.getValue(), member.getKey(), fingerprint, incoming.firstSeen(), null),
                    origin));
        }
        return feeds;
    }

    public static String noMemberFits(ContainerExtractor.Unpacked container) {
        return "the name of none of its files matches a feed ("
                + MessageText.some(container.files().values())
                + "). Add a feed for them, or give it to daybook load with --feed and --date";
    }

    private Set<String> queue(Config config, IncomingFile incoming, SourceFile file, Origin origin) throws IOException {
        FeedMatch match = FeedMatch.of(config, incoming.name(), origin.overrides());
        if (!(match instanceof FeedMatch.Matched matched)) {
            return reject(
                    file, origin, ForeignFormat.ofFile(incoming.file()).orElse(((FeedMatch.Unmatched) match).reason()));
        }
        Feed feed = matched.feed();
        FileNameSpec naming = requireNonNull(feed.naming());
        FileNameSpec.ParsedName name = matched.reading();
        // After the clock has been set back, the time that orders the file lies in the future.
        Instant arrival = Collections.min(List.of(incoming.firstSeen(), ledger.now()));
        LocalDate day = name.date() == null && naming.datedOnArrival()
                ? LocalDate.ofInstant(arrival, config.zone()).plusDays(naming.dateOffset())
                : name.date();
        if (day == null) {
            return reject(
                    file,
                    origin,
                    "the name gives no date for " + feed.name() + "; give it to daybook load with --date"
                            + (naming.file().hasDate() ? "" : ", or add date: arrival to " + feed.source()));
        }
        long id = ledger.deliveries()
                .queue(
                        origin.kind(),
                        new Delivery.Key(feed.name(), day, name.parts()),
                        file,
                        name.sequence(),
                        name.copy(),
                        origin.request());
        ledger.deliveries().setConventions(id, origin.overrides().conventions());
        return Set.of(feed.name());
    }

    private Set<String> reject(SourceFile file, Origin origin, String reason) throws IOException {
        rejections.rejectUnmatched(file, origin.request(), reason);
        return Set.of();
    }

    /** Files of one zip or command that nothing puts in order are more likely parts than versions. */
    public static Optional<String> clash(Config config, Collection<String> names, FeedMatch.Overrides given) {
        Map<FeedMatch.Matched, String> seen = new HashMap<>();
        for (String name : names) {
            if (FeedMatch.of(config, name, given) instanceof FeedMatch.Matched known) {
                FileNameSpec.ParsedName reading = known.reading();
                String other = seen.put(
                        given.date() == null
                                ? known
                                : new FeedMatch.Matched(
                                        known.feed(),
                                        new FileNameSpec.ParsedName(reading.date(), reading.parts(), "", 0)),
                        name);
                if (other != null && reading.date() != null) {
                    return Optional.of(MessageText.oneLine(other + " and " + name) + " would both be "
                            + known.feed().name() + " " + reading.date()
                            + ", and one would replace the other; deliver each by itself, or declare parts in "
                            + known.feed().source());
                }
            }
        }
        return Optional.empty();
    }
}
