package dev.daybook.report;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import com.google.common.graph.Traverser;
import dev.daybook.config.Config;
import dev.daybook.config.Report;
import dev.daybook.config.ReportInput;
import dev.daybook.ledger.Ledger;
import dev.daybook.ledger.ReportOutput;
import dev.daybook.plan.Dependencies;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Says which reports should run before a report, and which must not run beside it. A report that runs too early is
 * restated anyway, so the order only saves its readers from a file that is replaced a moment later.
 */
final class ReportOrder {
    private final Config config;
    private final Ledger ledger;
    private final Dependencies dependencies;
    private final Map<String, Set<String>> sources = new HashMap<>();

    ReportOrder(Config config, Ledger ledger) {
        this.config = config;
        this.ledger = ledger;
        this.dependencies = new Dependencies(config, ledger);
    }

    /** The feeds and reports to wait for. Those in a cycle with it are left out, or none of them would ever start. */
    Set<String> before(Report report) {
        return reachableFrom(report.name()).stream()
                .filter(name -> !reachableFrom(name).contains(report.name()))
                .collect(toSet());
    }

    private Set<String> reachableFrom(String name) {
        return ImmutableSet.copyOf(Traverser.<String>forGraph(each -> sources.computeIfAbsent(each, this::sourcesOf))
                .breadthFirst(name));
    }

    /** A report that has never been traced is judged by the tables that its text names. */
    private Set<String> sourcesOf(String name) {
        Report report = config.reports().get(name);
        if (report == null) {
            return Set.of();
        }
        Set<String> found = new HashSet<>(dependencies.upstreamOf(name));
        if (ledger.reads().latestSources(name, report.definitionHash()).isEmpty()) {
            Set<String> read = Sets.difference(
                    report.tableUsage().words(), report.tableUsage().changed());
            config.reports().values().stream()
                    .filter(other -> !Collections.disjoint(other.tableUsage().changed(), read))
                    .forEach(other -> found.add(other.name()));
            config.feeds().values().stream()
                    .filter(feed -> read.contains(feed.table().name()))
                    .forEach(feed -> found.add(feed.name()));
        }
        return Set.copyOf(found);
    }

    boolean mayShareTables(Report one, Report other) {
        return withRefills(one)
                .anyMatch(own -> withRefills(other)
                        .anyMatch(theirs -> own.name().equals(theirs.name())
                                || own.tableUsage().conflictsWith(theirs.tableUsage())));
    }

    /** A report may run the scripts of its inputs again, to refill their work tables. */
    private Stream<Report> withRefills(Report report) {
        return Stream.concat(
                Stream.of(report),
                report.inputs().stream()
                        .map(ReportInput::name)
                        .filter(input -> config.reports().containsKey(input)
                                && ledger.outputs().of(input).stream().anyMatch(ReportOutput::isWorkTable))
                        .flatMap(input -> withRefills(config.report(input))));
    }
}
