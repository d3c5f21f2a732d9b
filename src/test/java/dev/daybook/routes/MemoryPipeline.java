package dev.daybook.routes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.daybook.config.Config;
import dev.daybook.config.Home;
import dev.daybook.config.Settings;
import dev.daybook.config.TableName;
import dev.daybook.events.EventLog;
import dev.daybook.hive.HiveClient;
import dev.daybook.inbox.DeliveryRegistrar;
import dev.daybook.inbox.FeedMatch;
import dev.daybook.inbox.FileArchiver;
import dev.daybook.inbox.IncomingFile;
import dev.daybook.inbox.RejectionWriter;
import dev.daybook.ledger.Delivery;
import dev.daybook.ledger.Journal;
import dev.daybook.ledger.Ledger;
import dev.daybook.load.ReplayQueue;
import dev.daybook.plan.Dependencies;
import dev.daybook.report.DateGroup;
import dev.daybook.report.EditionBuild;
import dev.daybook.report.ExportedGroup;
import dev.daybook.service.RunMode;
import dev.daybook.service.RunOptions;
import dev.daybook.status.Status;
import dev.daybook.status.StatusNotice;
import dev.daybook.support.TestHome;
import dev.daybook.table.FeedTableCatalog;
import dev.daybook.table.MemoryWarehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.commons.io.function.Uncheck;

/**
 * The real routes, ledger and files, without Hive. Tables are held in memory, and each report writes the amounts of the
 * inputs that it was given, a line for each input and date.
 */
final class MemoryPipeline implements AutoCloseable {
    final TestHome files;
    final Ledger ledger;
    final MemoryWarehouse warehouse;

    /** By report, something to do after its script has read its inputs. */
    final Map<String, Runnable> whileRunning = new ConcurrentHashMap<>();

    private final Home home;
    private final CamelContext camel;
    private final Pipeline pipeline;

    MemoryPipeline(TestHome files, CamelContext camel, Clock clock) {
        this.files = files;
        this.camel = camel;
        home = new Home(files.write("inbox/.keep", "").root);
        ledger = new Ledger(home, clock);
        warehouse = new MemoryWarehouse(ledger);
        Settings settings = Settings.read(home, files.environment);
        PipelineService.configure(camel, RunMode.COMMAND);
        pipeline = new Pipeline(
                camel,
                home,
                settings,
                ledger,
                new HiveClient(home, settings),
                warehouse,
                new RunOptions(RunMode.SERVICE, 0, failure -> {}));
    }

    static MemoryPipeline started(TestHome files) {
        return started(files, Clock.systemUTC());
    }

    static MemoryPipeline started(TestHome files, Clock clock) {
        CamelContext camel = new DefaultCamelContext();
        MemoryPipeline memory = new MemoryPipeline(files, camel, clock);
        try {
            for (RouteBuilder route : memory.routes()) {
                camel.addRoutes(route);
            }
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        camel.start();
        memory.command(request -> List.of());
        return memory;
    }

    /** A home whose feeds are declared with {@link #feed} and whose reports with {@link #report}. */
    static TestHome home(Path folder) {
        return TestHome.withOwnHive(folder.resolve("home")).write("hql/r.hql", "SELECT 1");
    }

    static TestHome feed(TestHome home, String name, String keys) {
        return home.write(
                "routes/" + name + ".feed.yaml",
                (keys.contains("file:") ? "" : "file: " + name + "_{date}.csv\n") + "table: db." + name
                        + "\nready: {settle: 0s}\n" + keys);
    }

    static TestHome report(TestHome home, String name, String inputs) {
        return home.write("routes/" + name + ".report.yaml", "inputs: {" + inputs + "}\nexport: r.hql");
    }

    List<RouteBuilder> routes() {
        RouteBuilder scripts = new RouteBuilder() {
            @Override
            public void configure() {
                // Without a trace, an edition is taken to read its inputs.
                from(ScriptRoute.TRACE).process(exchange -> {});
                from(ScriptRoute.EXPORT)
                        .errorHandler(noErrorHandler())
                        .process(PipelineRoute.step(DateGroup.class, MemoryPipeline.this::export));
            }
        };
        return Stream.concat(Stream.of(scripts), pipeline.routes().stream()).toList();
    }

    private ExportedGroup export(DateGroup group) throws IOException {
        EditionBuild build = group.builds().get(0);
        String text = build.inputs().present().stream()
                .map(input -> input.input() + " " + input.day() + " "
                        + amounts(input.input(), input.day().toString()) + "\n")
                .sorted()
                .collect(joining());
        whileRunning.getOrDefault(build.report().name(), () -> {}).run();
        Path file = Files.writeString(Files.createTempFile(home.var(), "export", ""), text);
        return new ExportedGroup(group, Map.of(build.edition().day(), new ExportedGroup.DateFile(file, 1)));
    }

    List<Long> amounts(String feed, String date) {
        return warehouse.amounts(new TableName("db", feed), LocalDate.parse(date));
    }

    private Config config() {
        return Config.read(home, ZoneOffset.UTC);
    }

    /** Delivers a file as {@code load} does, and returns the messages. */
    String load(String name, String text) {
        return load(name, text, Delivery.Kind.ARRIVAL);
    }

    String load(String name, String text, Delivery.Kind kind) {
        EventLog events = new EventLog(ledger);
        FileArchiver archiver = new FileArchiver(home, ledger, events);
        DeliveryRegistrar registrar = new DeliveryRegistrar(
                ledger, new EventLog(ledger), archiver, new RejectionWriter(home, ledger, events, archiver));
        IncomingFile file = Uncheck.get(() -> IncomingFile.copyOf(
                home, Path.of(files.file(name, text)), ledger.sourceFiles().nextFirstSeen()));
        Config config = config();
        return command(request -> new Dependencies(config, ledger)
                .withDependents(registrar.register(
                        config, file, new DeliveryRegistrar.Origin(FeedMatch.Overrides.NOTHING, kind, request))));
    }

    String rollBack(String feed, String date) {
        Config config = config();
        return command(request -> {
            new ReplayQueue(config, ledger, new FeedTableCatalog(ledger, new EventLog(ledger)), request)
                    .rollback(config.feed(feed), LocalDate.parse(date));
            return new Dependencies(config, ledger).withDependents(List.of(feed));
        });
    }

    /** Submits work under a request, waits until the pipeline has closed that, and returns the messages since. */
    String command(Function<Long, Collection<String>> work) {
        long lastLine = ledger.journal().lastId();
        long request = ledger.inTransaction(() -> {
            long id = ledger.requests().open();
            ledger.requests().setSubjects(id, work.apply(id));
            return id;
        });
        pipeline.wakeups.wakeAll();
        await().atMost(Duration.ofSeconds(30))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(3))
                .until(() -> !ledger.requests().isOpen(request));
        return messagesAfter(lastLine);
    }

    private String messagesAfter(long line) {
        return ledger.journal().after(line).stream().map(Journal.Line::text).collect(joining("\n"));
    }

    String messages() {
        return messagesAfter(0);
    }

    MemoryPipeline awaitMessage(String words) {
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(20))
                .untilAsserted(() -> assertThat(messages()).contains(words));
        return this;
    }

    String notices() {
        return new Status(config(), ledger, List.of(), true)
                .notices().stream().map(StatusNotice::text).collect(joining("\n"));
    }

    @Override
    public void close() {
        PipelineService.stop(camel, pipeline);
        ledger.close();
    }
}
