package dev.daybook.cli;

import com.google.common.collect.Sets;
import dev.daybook.base.DaybookException;
import dev.daybook.config.Config;
import dev.daybook.config.ConfigError;
import dev.daybook.events.HomeEvent;
import dev.daybook.inbox.DeliveryRegistrar;
import dev.daybook.inbox.FeedMatch;
import dev.daybook.inbox.FileArchiver;
import dev.daybook.inbox.IncomingFile;
import dev.daybook.inbox.RejectionWriter;
import dev.daybook.ledger.Delivery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "load",
        description = "Delivers files from anywhere, leaving them in place, and builds what becomes due.")
final class LoadCommand extends Subcommand {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Files, or folders, of which the files that a feed takes are loaded.")
    private List<Path> paths = List.of();

    @Mixin
    private FileOptions options = new FileOptions();

    @Option(
            names = "--force",
            description = "Load even a duplicate, an older version, or a file that only looks wrong.")
    private boolean force;

    @Override
    public Integer call() throws IOException {
        paths.stream().filter(path -> !Files.isDirectory(path)).forEach(Subcommand::requireFile);
        try (CommandContext context = app().openHome()) {
            FeedMatch.Overrides given = options.given();
            List<Path> files = paths.stream()
                    .flatMap(path -> Files.isDirectory(path) ? wantedIn(path, context.config, given) : Stream.of(path))
                    .toList();
            Optional<String> clash = DeliveryRegistrar.clash(
                    context.config,
                    files.stream()
                            .map(file -> file.toAbsolutePath().toString())
                            .distinct()
                            .toList(),
                    given);
            if (clash.isPresent()) {
                throw DaybookException.usage(clash.get() + ".");
            }
            return load(app(), context, files, given, force ? Delivery.Kind.FORCED : Delivery.Kind.ARRIVAL);
        }
    }

    private Stream<Path> wantedIn(Path folder, Config config, FeedMatch.Overrides given) {
        List<String> all =
                filesIn(folder.toAbsolutePath()).stream().map(Path::toString).toList();
        List<String> wanted = FeedMatch.wanted(config.requireValid(), all, given);
        if (wanted.isEmpty()) {
            throw DaybookException.usage(
                    "No feed takes any file in " + folder + ". To write one: daybook add " + folder);
        }
        List<String> others = Sets.difference(new TreeSet<>(all), Set.copyOf(wanted)).stream()
                .map(FilenameUtils::getName)
                .toList();
        if (!others.isEmpty()) {
            say(new HomeEvent.MembersLeftOut(folder.toString(), others, 0).text());
        }
        return wanted.stream().map(Path::of);
    }

    static int load(
            Daybook app, CommandContext context, List<Path> files, FeedMatch.Overrides given, Delivery.Kind kind)
            throws IOException {
        context.hive.launch();
        Instant now = context.ledger.sourceFiles().nextFirstSeen();
        List<IncomingFile> copies = new ArrayList<>();
        for (Path file : files) {
            IncomingFile copy = IncomingFile.copyOf(context.home, file, now);
            Optional<ConfigError> faultyFeed =
                    given.feed() == null ? copy.awaitedFeed(context.config) : Optional.empty();
            if (faultyFeed.isPresent()) {
                throw DaybookException.usage(faultyFeed.get().message());
            }
            copies.add(copy);
        }
        FileArchiver archiver = new FileArchiver(context.home, context.ledger, context.events);
        DeliveryRegistrar registrar = new DeliveryRegistrar(
                context.ledger,
                context.events,
                archiver,
                new RejectionWriter(context.home, context.ledger, context.events, archiver));
        return RequestRunner.run(app, context, request -> {
            DeliveryRegistrar.Origin origin = new DeliveryRegistrar.Origin(given, kind, request);
            return copies.stream()
                    .flatMap(copy -> registrar.register(context.config, copy, origin).stream())
                    .toList();
        });
    }
}
