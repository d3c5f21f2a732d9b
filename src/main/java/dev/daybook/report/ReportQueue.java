package dev.daybook.report;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Sets;
import dev.daybook.config.Config;
import dev.daybook.config.Report;
import dev.daybook.events.Outages;
import dev.daybook.events.Work;
import dev.daybook.ledger.Ledger;
import dev.daybook.table.PreparedTables;
import dev.daybook.table.TablePreparer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides which jobs start, and keeps track of those that are running. */
public final class ReportQueue {
    /** A steady stream of files must not keep their reports from ever running. */
    private static final Duration LONGEST_HOLD = Duration.ofMinutes(1);

    /** Nothing can have become due while all of this stays the same. */
    private record PlanState(long version, Instant minute, long preparation) {}

    private final Ledger ledger;
    private final TablePreparer preparer;
    private final JobPlanner planner;
    private final Outages outages;
    private final HiveCrashCounter crashes;
    private final Supplier<Set<String>> busyFeeds;
    private final int parallel;
    private final Map<String, ReportJob> running = new HashMap<>();
    private final Map<String, Stopwatch> heldForLoads = new HashMap<>();
    private @Nullable PlanState idleAt;
    private boolean closed;

    public ReportQueue(
            Ledger ledger,
            TablePreparer preparer,
            JobPlanner planner,
            Outages outages,
            HiveCrashCounter crashes,
            Supplier<Set<String>> busyFeeds,
            int parallel) {
        this.ledger = ledger;
        this.preparer = preparer;
        this.planner = planner;
        this.outages = outages;
        this.crashes = crashes;
        this.busyFeeds = busyFeeds;
        this.parallel = parallel;
    }

    /** The jobs to start now. Each counts as running until it is released. */
    public synchronized List<ReportJob> claimJobs() {
        PreparedTables tables = closed || running.size() >= parallel
                ? null
                : preparer.prepared().orElse(null);
        if (tables == null) {
            return List.of();
        }
        List<ReportJob> waiting = waitingJobs(tables);
        Set<String> waitingReports =
                waiting.stream().map(job -> job.report().name()).collect(toSet());
        outages.retainOnly(Work.Stage.REPORT, Sets.union(waitingReports, running.keySet()));
        heldForLoads.keySet().retainAll(waitingReports);
        Set<String> unsettled = waiting.stream()
                .filter(job -> job.request() == 0 && !isHeldUp(job))
                .map(job -> job.report().name())
                .collect(toCollection(HashSet::new));
        // They count as running only at the end, so that a failure on the way leaves no claim behind.
        Map<String, ReportJob> all = new HashMap<>(running);
        List<ReportJob> claimed = new ArrayList<>();
        for (ReportJob job : waiting) {
            if (all.size() < parallel && canStart(job, all.values(), Sets.union(unsettled, all.keySet()))) {
                all.put(job.report().name(), job);
                claimed.add(job);
            }
        }
        running.putAll(all);
        heldForLoads.keySet().removeAll(all.keySet());
        return List.copyOf(claimed);
    }

    /** First what has become due, with each report after those that it reads. Then what commands have asked for. */
    private List<ReportJob> waitingJobs(PreparedTables tables) {
        Config config = tables.config();
        PlanState state = new PlanState(
                ledger.changes().latestVersion(), ledger.now().truncatedTo(ChronoUnit.MINUTES), tables.number());
        List<ReportJob> jobs = new ArrayList<>();
        if (!state.equals(idleAt)) {
            config.reports().values().stream()
                    .filter(report -> !isRunningDueDates(report.name())
                            && !tables.stoppedByDdl().containsKey(report.name()))
                    .forEach(report -> planner.nextDue(config, report).ifPresent(jobs::add));
        }
        ledger.requests().withBuilds().stream()
                .filter(request -> request <= tables.lastRequest())
                .flatMap(request -> planner.nextRequested(config, request).stream())
                .filter(job -> !tables.stoppedByDdl().containsKey(job.report().name()))
                .forEach(jobs::add);
        idleAt = jobs.isEmpty() && running.isEmpty() ? state : null;
        return jobs;
    }

    private boolean isRunningDueDates(String report) {
        ReportJob job = running.get(report);
        return job != null && job.request() == 0;
    }

    /** A report is not built on one that is about to be restated. */
    private boolean canStart(ReportJob job, Collection<ReportJob> others, Set<String> unsettled) {
        Report report = job.report();
        ReportOrder order = new ReportOrder(job.config(), ledger);
        Set<String> upstream = order.before(report);
        return outages.mayTry(Work.report(report.name()))
                && others.stream().noneMatch(other -> conflict(order, report, other.report()))
                && Collections.disjoint(upstream, unsettled)
                && planner.feedsBeingCommitted(job.dates()).isEmpty()
                && !waitsForLoads(report, upstream);
    }

    private boolean conflict(ReportOrder order, Report one, Report other) {
        return order.mayShareTables(one, other) || crashes.isSuspect(one) || crashes.isSuspect(other);
    }

    /** While more files of its inputs are queued, a report that was built now might be restated at once. */
    private boolean waitsForLoads(Report report, Set<String> upstream) {
        return !Collections.disjoint(upstream, busyFeeds.get())
                && heldForLoads
                                .computeIfAbsent(report.name(), name -> Stopwatch.createStarted())
                                .elapsed()
                                .compareTo(LONGEST_HOLD)
                        < 0;
    }

    private boolean isHeldUp(ReportJob job) {
        return outages.isHeldUp(Work.report(job.report().name()))
                || planner.feedsBeingCommitted(job.dates()).stream()
                        .anyMatch(feed -> outages.isHeldUp(Work.load(feed)));
    }

    public synchronized void release(ReportJob job) {
        running.remove(job.report().name());
    }

    /** Whether a command has to wait: for its own dates, or for due dates of the reports that it concerns. */
    public synchronized boolean hasWorkFor(PreparedTables tables, long request, Predicate<String> concerns) {
        Predicate<ReportJob> isAwaited =
                job -> job.request() == 0 ? concerns.test(job.report().name()) : job.request() == request;
        return running.values().stream().anyMatch(isAwaited)
                || waitingJobs(tables).stream().anyMatch(job -> isAwaited.test(job) && !isHeldUp(job));
    }

    public synchronized int runningJobs() {
        return running.size();
    }

    /** From now on no job starts. */
    public synchronized void close() {
        closed = true;
    }
}
