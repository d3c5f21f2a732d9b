package dev.daybook.inbox;

import static java.util.stream.Collectors.joining;

import dev.daybook.base.DaybookException;
import dev.daybook.config.Config;
import dev.daybook.config.Conventions;
import dev.daybook.config.Feed;
import dev.daybook.config.FileNameSpec;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What a file's name makes it. */
public sealed interface FeedMatch {
    /** The date is null if neither the name nor the command gives one. */
    record Matched(Feed feed, FileNameSpec.ParsedName reading) implements FeedMatch {}

    record Unmatched(String reason) implements FeedMatch {}

    /** What a command says of its files, whatever their names say. */
    record Overrides(@Nullable String feed, @Nullable LocalDate date, Conventions conventions) {
        public static final Overrides NOTHING = new Overrides(null, null, Conventions.NONE);
    }

    static List<Feed> feedsFitting(Config config, String path) {
        return config.feeds().values().stream()
                .filter(feed -> feed.naming() != null && feed.naming().fits(path))
                .toList();
    }

    /** Of the files of a container or folder, those that a feed's pattern fits. If none does, a feed that is given takes all. */
    static List<String> wanted(Config config, Collection<String> paths, Overrides given) {
        List<String> fitting = paths.stream()
                .filter(path -> FileNameSpec.isContainer(path)
                        || feedsFitting(config, path).stream()
                                .anyMatch(feed ->
                                        given.feed() == null || feed.name().equals(given.feed())))
                .toList();
        return fitting.isEmpty() && given.feed() != null ? List.copyOf(paths) : fitting;
    }

    static FeedMatch of(Config config, String path, Overrides given) {
        List<Feed> fitting = given.feed() == null ? feedsFitting(config, path) : List.of(config.feed(given.feed()));
        if (fitting.isEmpty()) {
            String patterns = config.feeds().values().stream()
                    .map(Feed::naming)
                    .filter(Objects::nonNull)
                    .map(naming -> naming.file()
                            + (naming.parts().isEmpty()
                                    ? ""
                                    : " with "
                                            + naming.parts()
                                                    .toString()
                                                    .replace("[]", "any")
                                                    .replaceAll("[{}]", "")))
                    .collect(joining("; "));
            return new Unmatched("the name matches no feed"
                    + (patterns.isEmpty() ? "" : " (" + StringUtils.abbreviate(patterns, 300) + ")")
                    + ". Rename the file, or give it to daybook load with --feed and --date");
        }
        if (fitting.size() > 1) {
            return new Unmatched("the name matches the feeds "
                    + fitting.stream().map(Feed::name).collect(joining(" and "))
                    + "; make their file patterns differ, or use daybook load --feed");
        }
        Feed feed = fitting.get(0);
        FileNameSpec naming = feed.naming();
        if (naming == null) {
            throw DaybookException.usage(feed.source()
                    + " has no key file, so it takes no files. It only watches a table that others load.");
        }
        Optional<FileNameSpec.ParsedName> read;
        try {
            read = naming.read(path);
        } catch (DateTimeException impossible) {
            if (given.date() == null) {
                return new Unmatched(
                        "the date in the name is impossible: " + impossible.getMessage() + "; rename the file");
            }
            read = Optional.empty();
        }
        if (read.isEmpty() && !naming.parts().isEmpty()) {
            return new Unmatched(
                    "the name does not say which part of the day the file is; name it as " + naming.file());
        }
        FileNameSpec.ParsedName reading = read.orElse(new FileNameSpec.ParsedName(null, Map.of(), "", 0));
        return new Matched(
                feed,
                given.date() == null
                        ? reading
                        : new FileNameSpec.ParsedName(
                                given.date(), reading.parts(), reading.sequence(), reading.copy()));
    }
}
