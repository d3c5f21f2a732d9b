package dev.daybook.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.daybook.base.DaybookException;
import dev.daybook.base.DurableFiles;
import dev.daybook.base.MessageText;
import dev.daybook.config.Feed;
import dev.daybook.config.FileNameSpec;
import dev.daybook.hive.ConstantEvaluator;
import dev.daybook.inbox.ContainerExtractor;
import dev.daybook.inbox.DeliveryRegistrar;
import dev.daybook.inbox.FeedMatch;
import dev.daybook.ledger.Activities;
import dev.daybook.ledger.Delivery;
import dev.daybook.load.FeedMemory;
import dev.daybook.plan.DatasetVersions;
import dev.daybook.service.RunMode;
import dev.daybook.source.ForeignFormat;
import dev.daybook.table.DdlMigrator;
import dev.daybook.table.FeedTable;
import dev.daybook.table.FeedTableCatalog;
import dev.daybook.table.TableConstraints;
import dev.daybook.validate.CsvRowSink;
import dev.daybook.validate.FeedSchema;
import dev.daybook.validate.FileValidator;
import dev.daybook.validate.RowSink;
import dev.daybook.validate.ValidationRequest;
import dev.daybook.validate.ValidationResult;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Validates a file, or else the reports' scripts. It loads and builds nothing.")
final class CheckCommand extends Subcommand {
    @Parameters(
            paramLabel = "FILE|REPORT",
            arity = "0..1",
            description = "A file, or a report. Without one, every report is checked.")
    private Path file = Path.of("");

    @Mixin
    private FileOptions options = new FileOptions();

    @Option(names = "--print", description = "Write the rows as they would load, as CSV.")
    private boolean print;

    @Override
    public Integer call() throws IOException {
        Optional<String> report = ReportChecker.reportIn(app().home(), file);
        if (report.isPresent()) {
            try (CommandContext context = app().openHome()) {
                return new ReportChecker(app(), context).check(report.get());
            }
        }
        requireFile(file);
        try (CommandContext context = app().openHome()) {
            Path work = Files.createDirectories(context.home.newSpoolFolder());
            try {
                if (!FileNameSpec.isContainer(file.toString())) {
                    return check(context, file.toAbsolutePath().toString(), file, work);
                }
                ContainerExtractor.Contents contents =
                        ContainerExtractor.unpack(file.toString(), file, work.resolve("zip"));
                if (contents instanceof ContainerExtractor.Unreadable unreadable) {
                    return rejected(file.toString(), unreadable.reason() + ".");
                }
                ContainerExtractor.Unpacked container = (ContainerExtractor.Unpacked) contents;
                List<String> wanted =
                        FeedMatch.wanted(context.config, container.files().values(), options.given());
                int exitCode = wanted.isEmpty()
                        ? rejected(file.toString(), DeliveryRegistrar.noMemberFits(container) + ".")
                        : 0;
                for (Map.Entry<Path, String> member :
                        Maps.filterValues(container.files(), wanted::contains).entrySet()) {
                    exitCode = Math.max(exitCode, check(context, member.getValue(), member.getKey(), work));
                }
                return exitCode;
            } finally {
                DurableFiles.deleteTree(work);
            }
        }
    }

    private int rejected(String path, String reason) {
        say(MessageText.oneLine(Path.of(path).getFileName().toString()) + " would be rejected: " + reason);
        return DaybookException.Kind.FAILED.exitCode();
    }

    private int check(CommandContext context, String name, Path content, Path work) throws IOException {
        FeedMatch recognition = FeedMatch.of(context.config, name, options.given());
        if (!(recognition instanceof FeedMatch.Matched known)) {
            // The file may be meant for a feed that could not be read.
            context.config.requireValid();
            return rejected(
                    name, ForeignFormat.ofFile(content).orElse(((FeedMatch.Unmatched) recognition).reason()) + ".");
        }
        FeedTable target = target(context, known.feed());
        // Only a default or the server's clock needs a session, which ends with the visit.
        FeedSchema schema =
                target.schema(known.reading().date(), new ConstantEvaluator(Suppliers.memoize(context.hive::connect)));
        ValidationRequest submission = new ValidationRequest(
                content,
                known.reading().date(),
                known.reading().parts(),
                options.given().conventions(),
                new FeedMemory(context.ledger)
                        .recall(new Delivery.Key(
                                known.feed().name(),
                                requireNonNullElse(known.reading().date(), DatasetVersions.LAST_DAY),
                                known.reading().parts())),
                work);
        CsvRowSink printed = new CsvRowSink(schema, work.resolve("printed.csv"));
        long size = Files.size(content);
        try (ValidationResult result = FileValidator.read(
                schema,
                submission,
                print ? printed : RowSink.discarding(),
                bytes -> app().terminal.bar(new Activities.Activity("Checking", bytes, size)))) {
            int exitCode = tell(name, result, printed, unchecked(known, target), known.feed());
            new ReportChecker(app(), context).noteUnlistedReaders(known.feed());
            return exitCode;
        }
    }

    private int tell(String name, ValidationResult result, CsvRowSink printed, List<String> unchecked, Feed feed)
            throws IOException {
        if (result instanceof ValidationResult.Rejected rejection) {
            return rejected(name, rejection.headline() + "." + MessageText.indented(rejection.details()));
        }
        ValidationResult.Accepted accepted = (ValidationResult.Accepted) result;
        app().terminal.clearBar();
        if (print) {
            try (Reader rows = Files.newBufferedReader(printed.file())) {
                rows.transferTo(app().terminal.out);
            }
        }
        say(MessageText.oneLine(Path.of(name).getFileName().toString()) + " is valid: "
                + MessageText.count(accepted.rows(), "row")
                + " for " + feed.table()
                + (accepted.setAside() == 0
                        ? ""
                        : ", " + MessageText.count(accepted.setAside(), "row") + " to set aside")
                + "." + MessageText.indented(accepted.notes())
                + (unchecked.isEmpty() ? "" : "\n  Not checked: " + String.join("; ", unchecked) + "."));
        return 0;
    }

    /** Hive is asked only if the home has not seen the table as it is now. */
    private FeedTable target(CommandContext context, Feed of) {
        FeedTableCatalog tables = context.tables;
        DdlMigrator ddl = new DdlMigrator(context.home, context.ledger, context.events, context.hive);
        if (!tables.isRemembered(of) || ddl.isPending()) {
            int exitCode = new RequestRunner(app(), context, RunMode.TABLES).run(request -> List.of(of.name()));
            if (exitCode != 0) {
                throw new DaybookException(
                        exitCode == DaybookException.Kind.UNAVAILABLE.exitCode()
                                ? DaybookException.Kind.UNAVAILABLE
                                : DaybookException.Kind.USAGE,
                        "The file was not checked.",
                        null);
            }
        }
        return tables.remembered(of)
                .orElseThrow(() -> DaybookException.usage("The table " + of.table() + " has just changed. Try again."));
    }

    private static List<String> unchecked(FeedMatch.Matched known, FeedTable target) {
        List<String> unchecked = new ArrayList<>();
        known.feed().columns().forEach((column, rules) -> {
            if (rules.references() != null) {
                unchecked.add("references of " + column + ", which only a load checks");
            }
            if (rules.matchesDate() && known.reading().date() == null) {
                unchecked.add("matchesDate of " + column + ", which needs --date");
            }
        });
        if (!known.feed().key().isEmpty() && !known.feed().parts().isEmpty()) {
            unchecked.add("key against the day's other parts");
        }
        unchecked.addAll(new TableConstraints(target).unchecked(known.reading().date()));
        return unchecked;
    }
}
