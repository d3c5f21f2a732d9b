package dev.daybook.cli;

import dev.daybook.base.DaybookException;
import dev.daybook.config.Conventions;
import dev.daybook.config.Feed;
import dev.daybook.load.ReplayQueue;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "reload",
        description =
                "Reads deliveries again from the archive, or retries rejected ones, after the feed or its table changed.")
final class ReloadCommand extends Subcommand {
    @Parameters(paramLabel = "FEED", arity = "0..1")
    private @Nullable String feed;

    @Option(
            names = "--all",
            description = "Every loaded date of FEED, or of every feed, as after a move to another warehouse.")
    private boolean all;

    @Mixin
    private DateRangeOptions dates = new DateRangeOptions();

    @Mixin
    private ConventionOptions conventions = new ConventionOptions();

    @Override
    public Integer call() throws IOException {
        Conventions given = conventions.given();
        if (all && !given.equals(Conventions.NONE)) {
            throw DaybookException.usage(
                    "--encoding and --reading are for certain dates. Give --date, or --from and --to.");
        }
        String name = feed;
        if (all && !dates.areGiven()) {
            return reloadAll(name);
        }
        if (all || name == null || !dates.areGiven()) {
            throw DaybookException.usage("Give a feed with --date or with --from and --to, or else give --all.");
        }
        List<LocalDate> days = dates.all();
        try (CommandContext context = app().openHome()) {
            return RequestRunner.run(app(), context, request -> {
                new ReplayQueue(context.config, context.ledger, context.tables, request)
                        .reload(context.config.feed(name), days.getFirst(), days.getLast(), given);
                return List.of(name);
            });
        }
    }

    private int reloadAll(@Nullable String name) throws IOException {
        try (CommandContext context = app().openHome()) {
            Collection<Feed> feeds =
                    name == null ? context.config.requireValid().feeds().values() : List.of(context.config.feed(name));
            return RequestRunner.run(app(), context, request -> {
                new ReplayQueue(context.config, context.ledger, context.tables, request).reloadAll(feeds);
                return feeds.stream().map(Feed::name).toList();
            });
        }
    }
}
