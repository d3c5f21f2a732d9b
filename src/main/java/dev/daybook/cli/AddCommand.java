package dev.daybook.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import dev.daybook.base.DaybookException;
import dev.daybook.base.DurableFiles;
import dev.daybook.base.MessageText;
import dev.daybook.config.Config;
import dev.daybook.config.Feed;
import dev.daybook.config.FileNameSpec;
import dev.daybook.config.Home;
import dev.daybook.config.TableName;
import dev.daybook.inbox.ContainerExtractor;
import dev.daybook.inbox.FeedMatch;
import dev.daybook.infer.FeedInference;
import dev.daybook.infer.InferredFeed;
import dev.daybook.infer.NameFamilies;
import dev.daybook.infer.NameFamily;
import dev.daybook.infer.OddFiles;
import dev.daybook.infer.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "add",
        description = "Writes a feed and its table's DDL from sample files. The more samples, the better the types.",
        sortOptions = false)
final class AddCommand extends Subcommand {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Samples, or folders of them. Those whose names differ only in the date make one feed.")
    private List<Path> files = List.of();

    @Option(names = "--feed", paramLabel = "NAME", description = "The feed's name. Default: from the files' names.")
    private @Nullable String name;

    @Option(names = "--database", paramLabel = "DB", description = "The table's database. Default: default.")
    private String database = "default";

    @Option(
            names = "--file",
            paramLabel = "PATTERN",
            description = "The names' pattern, such as sales_{date:ddMMyy}.csv, if it cannot be worked out.")
    private @Nullable String pattern;

    @Mixin
    private ConventionOptions conventions = new ConventionOptions();

    @Option(
            names = "--sheet",
            paramLabel = "NAME",
            description = "The name or number of the sheet, for workbooks that have data on several.")
    private @Nullable String sheet;

    @Option(
            names = "--header",
            negatable = true,
            description = "Whether the files have a header, if it cannot be worked out.")
    private @Nullable Boolean header;

    @Override
    public Integer call() throws IOException {
        files.stream().filter(path -> !Files.isDirectory(path)).forEach(Subcommand::requireFile);
        if (!Stream.of(database, requireNonNullElse(name, "feed")).allMatch(word -> word.matches("[A-Za-z]\\w*"))) {
            throw DaybookException.usage(
                    "The names of a feed and a database start with a letter, and hold only letters, digits and _.");
        }
        try (CommandContext context = app().openHome()) {
            Path work = context.home.newSpoolFolder();
            try {
                OddFiles odd = new OddFiles();
                return add(
                        context, samples(context.config.requireValid(), odd, Files.createDirectories(work)), odd, work);
            } finally {
                DurableFiles.deleteTree(work);
            }
        }
    }

    private List<Sample> samples(Config config, OddFiles odd, Path work) throws IOException {
        List<Sample> samples = new ArrayList<>();
        for (Path file : files.stream().flatMap(path -> filesIn(path).stream()).toList()) {
            String fileName = file.getFileName().toString();
            ContainerExtractor.Contents contents = FileNameSpec.isContainer(fileName)
                    ? ContainerExtractor.unpack(
                            fileName, file, work.resolve(UUID.randomUUID().toString()))
                    : new ContainerExtractor.Unpacked(Map.of(file, fileName));
            switch (contents) {
                case ContainerExtractor.Unreadable(String reason) -> odd.add(fileName, reason);
                case ContainerExtractor.Unpacked(Map<Path, String> members) ->
                    members.forEach((path, member) -> samples.add(new Sample(
                            FilenameUtils.getName(member), DurableFiles.folderOf(file), path, files.contains(path))));
            }
        }
        Set<String> known = new TreeSet<>();
        samples.removeIf(sample -> {
            List<Feed> fitting = FeedMatch.feedsFitting(config, sample.name());
            fitting.forEach(feed -> known.add(feed.source()));
            return !fitting.isEmpty();
        });
        known.forEach(source -> say(source + " already takes such files, and stays as it is."));
        return samples;
    }

    private int add(CommandContext context, List<Sample> samples, OddFiles odd, Path work) throws IOException {
        List<NameFamily> families = pattern == null || samples.isEmpty()
                ? NameFamilies.group(samples, odd)
                : List.of(new NameFamily(pattern, false, List.of(), samples));
        if (name != null && families.size() > 1) {
            throw DaybookException.usage("These are files of " + families.size() + " feeds ("
                    + MessageText.some(
                            families.stream().map(NameFamily::pattern).toList())
                    + "), but --feed names one. Add them one feed at a time, or give --file.");
        }
        Set<String> taken = new HashSet<>(Sets.union(
                context.config.feeds().keySet(), context.config.reports().keySet()));
        if (name != null && !families.isEmpty() && taken.contains(name)) {
            throw DaybookException.usage("The name " + name + " is taken. Give another with --feed.");
        }
        FeedInference.Hints hints = new FeedInference.Hints(conventions.given(), header, sheet);
        int written = 0;
        for (NameFamily family : families) {
            String feed = name == null ? family.feedName(taken) : name;
            InferredFeed inferred =
                    new FeedInference(feed, TableName.parse(database + "." + feed), family, hints, work).infer();
            if (inferred.valid() == 0) {
                say("Wrote no feed for " + MessageText.oneLine(family.pattern())
                        + ", because none of its samples would load:"
                        + MessageText.indented(inferred.odd().lines()));
            } else {
                write(context.home, inferred);
                written++;
            }
        }
        if (odd.count() > 0) {
            say("Left out " + MessageText.count(odd.count(), "file") + ":" + MessageText.indented(odd.lines()));
        }
        if (written > 0) {
            say("Look them over. Next: daybook load FILE...");
        }
        return written < families.size() || (written == 0 && odd.count() > 0)
                ? DaybookException.Kind.FAILED.exitCode()
                : 0;
    }

    private void write(Home home, InferredFeed sketch) throws IOException {
        Path folder = Files.createDirectories(home.hql().resolve("ddl"));
        int last = DurableFiles.list(folder).stream()
                .map(file -> file.getFileName().toString())
                .filter(file -> file.matches("\\d{3}_.*"))
                .mapToInt(file -> Integer.parseInt(file.substring(0, 3)))
                .max()
                .orElse(0);
        Path ddl = Files.writeString(
                folder.resolve(String.format(Locale.ROOT, "%03d_%s.hql", last + 1, sketch.name())),
                sketch.ddl(),
                StandardOpenOption.CREATE_NEW);
        Path feed = Files.writeString(
                home.routes().resolve(sketch.name() + ".feed.yaml"), sketch.yaml(), StandardOpenOption.CREATE_NEW);
        say("Wrote " + home.relative(feed) + " and " + home.relative(ddl) + "." + MessageText.indented(sketch.notes())
                + "\n  "
                + (sketch.odd().count() == 0
                        ? "Checked " + MessageText.count(sketch.valid(), "sample")
                                + " against them, and found no fault."
                        : "Checked "
                                + MessageText.count(
                                        sketch.valid() + sketch.odd().count(), "sample")
                                + " against them. A load would reject "
                                + sketch.odd().count() + ":"
                                + MessageText.indented(sketch.odd().lines()).replace("\n", "\n  ")));
    }
}
