package dev.daybook.cli;

import dev.daybook.inbox.FeedMatch;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a command can say of a file when its name does not. */
final class FileOptions {
    @Option(names = "--feed", paramLabel = "F", description = "The feed, if the name does not say.")
    private @Nullable String feed;

    @Option(names = "--date", paramLabel = "D", description = "The date of the data, if the name does not say.")
    private @Nullable LocalDate date;

    @Mixin
    private ConventionOptions conventions = new ConventionOptions();

    FeedMatch.Overrides given() {
        return new FeedMatch.Overrides(feed, date, conventions.given());
    }
}
