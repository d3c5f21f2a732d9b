package dev.daybook.routes;

import dev.daybook.base.Cancellation;
import dev.daybook.config.ConfigCache;
import dev.daybook.config.Home;
import dev.daybook.config.Settings;
import dev.daybook.events.EventLog;
import dev.daybook.events.Outages;
import dev.daybook.events.ProgressReporter;
import dev.daybook.hive.HiveClient;
import dev.daybook.inbox.DeliveryRegistrar;
import dev.daybook.inbox.FileArchiver;
import dev.daybook.inbox.FileCompletionTracker;
import dev.daybook.inbox.GrownFileMonitor;
import dev.daybook.inbox.InboxAudit;
import dev.daybook.inbox.InboxRegistrar;
import dev.daybook.inbox.RejectionWriter;
import dev.daybook.ledger.Ledger;
import dev.daybook.load.BatchSelector;
import dev.daybook.load.ChangedFileFilter;
import dev.daybook.load.ColumnAdder;
import dev.daybook.load.CommitRecorder;
import dev.daybook.load.CommitRecovery;
import dev.daybook.load.DeliveryPostponer;
import dev.daybook.load.DeliveryValidator;
import dev.daybook.load.LoadQueue;
import dev.daybook.load.PartitionCommitter;
import dev.daybook.load.PartitionStager;
import dev.daybook.load.ResendFilter;
import dev.daybook.report.HiveCrashCounter;
import dev.daybook.report.InputVerifier;
import dev.daybook.report.JobPlanner;
import dev.daybook.report.JobTracer;
import dev.daybook.report.OutdatedMarker;
import dev.daybook.report.OutputTables;
import dev.daybook.report.ReadGuard;
import dev.daybook.report.ReportExporter;
import dev.daybook.report.ReportFailures;
import dev.daybook.report.ReportFileStore;
import dev.daybook.report.ReportPublisher;
import dev.daybook.report.ReportQueue;
import dev.daybook.report.ReportRetractor;
import dev.daybook.report.ReportStarter;
import dev.daybook.report.ScriptOpener;
import dev.daybook.report.WriteGuard;
import dev.daybook.service.DeadlineMonitor;
import dev.daybook.service.ExitChecks;
import dev.daybook.service.RequestTracker;
import dev.daybook.service.RetentionCleaner;
import dev.daybook.service.RunMode;
import dev.daybook.service.RunOptions;
import dev.daybook.table.ConfigReloader;
import dev.daybook.table.DdlActivity;
import dev.daybook.table.DdlMigrator;
import dev.daybook.table.FeedTableCatalog;
import dev.daybook.table.RenameDetector;
import dev.daybook.table.RetiredFolderCleaner;
import dev.daybook.table.RewriteMonitor;
import dev.daybook.table.TableLock;
import dev.daybook.table.TableMonitor;
import dev.daybook.table.TablePreparer;
import dev.daybook.table.VersionFolderUpgrade;
import dev.daybook.table.ViewMonitor;
import dev.daybook.table.Warehouse;
import dev.daybook.table.WarehouseChangeDetector;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;

/** Builds the pipeline's services, each once and with its collaborators, and the routes that connect them. */
final class Pipeline {
    private final Home home;
    private final Settings settings;
    private final Ledger ledger;
    private final HiveClient hive;
    private final Warehouse warehouse;
    private final RunOptions options;

    private final EventLog events;
    private final Outages outages;
    private final OutageBackoff backoff;
    private final ConfigReloader configs;
    private final FeedTableCatalog tables;
    private final TableLock tableLock = new TableLock();
    private final DdlActivity ddlActivity = new DdlActivity();
    private final ViewMonitor views;
    private final TablePreparer preparer;
    private final ProgressReporter progress;
    private final FileCompletionTracker inbox;
    private final FileArchiver archiver;
    private final RejectionWriter rejections;
    private final JobPlanner planner;
    private final HiveCrashCounter crashes = new HiveCrashCounter();
    private final OutputTables outputTables;
    private final EventDispatcher dispatcher;

    final Cancellation cancellation = new Cancellation();
    final Wakeups wakeups;
    final LoadQueue loads;
    final ReportQueue reports;
    final UserRouteReloader userRoutes;

    Pipeline(
            CamelContext camel,
            Home home,
            Settings settings,
            Ledger ledger,
            HiveClient hive,
            Warehouse warehouse,
            RunOptions options) {
        this.home = home;
        this.settings = settings;
        this.ledger = ledger;
        this.hive = hive;
        this.warehouse = warehouse;
        this.options = options;
        events = new EventLog(ledger);
        outages = new Outages(events, options.unrecorded());
        wakeups = new Wakeups(camel);
        backoff = new OutageBackoff(camel, outages, wakeups, options.mode());
        configs = new ConfigReloader(new ConfigCache(home, settings.timezone()), ledger, events);
        tables = new FeedTableCatalog(ledger, events);
        views = new ViewMonitor(ledger, events, warehouse);
        preparer = new TablePreparer(
                ledger,
                events,
                configs,
                new WarehouseChangeDetector(ledger, events, hive),
                new VersionFolderUpgrade(ledger, events, hive),
                new DdlMigrator(home, ledger, events, hive),
                ddlActivity,
                new TableMonitor(ledger, events, warehouse, tables),
                new RenameDetector(ledger, events),
                new RewriteMonitor(ledger, warehouse, tables, options.mode().watchesInbox()),
                views,
                tableLock);
        progress = new ProgressReporter(ledger, cancellation);
        inbox = new FileCompletionTracker(home, ledger.sourceFiles()::nextFirstSeen);
        archiver = new FileArchiver(home, ledger, events);
        rejections = new RejectionWriter(home, ledger, events, archiver);
        planner = new JobPlanner(ledger, ddlActivity);
        outputTables = new OutputTables(ledger, hive);
        loads = new LoadQueue(ledger, preparer, outages, warehouse, tableLock, progress);
        reports = new ReportQueue(
                ledger, preparer, planner, outages, crashes, loads::busyFeeds, settings.parallelReports());
        userRoutes = new UserRouteReloader(configs, settings.camel(), events, inbox, options.mode());
        dispatcher = new EventDispatcher(home, ledger, events, userRoutes, outages, cancellation, options.mode());
    }

    /** All routes but {@link #scriptRoute}, which a test of the others can replace. */
    List<RouteBuilder> routes() {
        return switch (options.mode()) {
            case TABLES -> List.of(maintenanceRoute());
            case LOADS -> List.of(inboxRoute(), loadRoute(), eventRoute(), maintenanceRoute());
            case COMMAND, ONCE, SERVICE ->
                List.of(inboxRoute(), loadRoute(), reportRoute(), eventRoute(), maintenanceRoute());
        };
    }

    private EventRoute eventRoute() {
        return new EventRoute(userRoutes, dispatcher, backoff, wakeups);
    }

    private InboxRoute inboxRoute() {
        return new InboxRoute(
                home,
                configs,
                inbox,
                new InboxAudit(home, events, inbox),
                new GrownFileMonitor(ledger, events, archiver, inbox),
                new InboxRegistrar(ledger, events, inbox, new DeliveryRegistrar(ledger, events, archiver, rejections)),
                backoff,
                wakeups,
                options.mode());
    }

    private LoadRoute loadRoute() {
        DeliveryPostponer postponer = new DeliveryPostponer(ledger, events);
        ChangedFileFilter changedFiles = new ChangedFileFilter(home, ledger, events);
        CommitRecorder recorder = new CommitRecorder(ledger, events, archiver);
        PartitionCommitter committer = new PartitionCommitter(ledger, recorder, postponer);
        return new LoadRoute(
                loads,
                new CommitRecovery(ledger, recorder, committer, postponer, archiver),
                new BatchSelector(ledger, postponer),
                new ResendFilter(ledger, events, changedFiles, archiver),
                new ColumnAdder(ledger, events, ddlActivity),
                new DeliveryValidator(ledger, tables, changedFiles, rejections, postponer),
                new PartitionStager(ledger),
                committer,
                archiver,
                backoff,
                wakeups);
    }

    private ReportRoute reportRoute() {
        ReportFileStore files = new ReportFileStore(home, ledger);
        ReportStarter starter = new ReportStarter(ledger, events, planner, progress);
        ReportFailures failures = new ReportFailures(ledger, events, planner, starter, reports, crashes);
        return new ReportRoute(
                reports,
                planner,
                new ReportRetractor(ledger, events, files, outputTables),
                new OutdatedMarker(ledger, events),
                new InputVerifier(ledger, warehouse, failures),
                starter,
                new ReportPublisher(ledger, events, planner, files),
                failures,
                backoff,
                wakeups,
                settings.parallelReports());
    }

    ScriptRoute scriptRoute() {
        ScriptOpener opener = new ScriptOpener(home, ledger, hive);
        return new ScriptRoute(
                home,
                new JobTracer(ledger, hive, tables, ddlActivity, views),
                opener,
                new ReadGuard(ledger),
                new WriteGuard(ledger, outputTables),
                new ReportExporter(opener));
    }

    private MaintenanceRoute maintenanceRoute() {
        RunMode mode = options.mode();
        DeadlineMonitor deadlines = new DeadlineMonitor(ledger, events, configs, preparer, outages, inbox, mode);
        RetentionCleaner cleaner = new RetentionCleaner(
                ledger, preparer, tableLock, new RetiredFolderCleaner(ledger, hive, settings.grace()));
        ExitChecks exit =
                new ExitChecks(configs, events, outages, inbox, archiver, deadlines, cleaner, dispatcher, mode);
        return new MaintenanceRoute(
                configs,
                preparer,
                archiver,
                deadlines,
                cleaner,
                new RequestTracker(ledger, outages, preparer, loads, reports, exit, options),
                backoff,
                wakeups);
    }
}
