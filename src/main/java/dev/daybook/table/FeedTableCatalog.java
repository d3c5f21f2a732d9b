package dev.daybook.table;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.daybook.base.DaybookException;
import dev.daybook.config.Column;
import dev.daybook.config.Feed;
import dev.daybook.config.Partitioning;
import dev.daybook.config.TableName;
import dev.daybook.events.EventLog;
import dev.daybook.events.HomeEvent;
import dev.daybook.hive.ConstraintReader;
import dev.daybook.hive.HiveCatalog;
import dev.daybook.hive.HiveSession;
import dev.daybook.hive.TableDescription;
import dev.daybook.ledger.AddedColumns;
import dev.daybook.ledger.Ledger;
import dev.daybook.ledger.Partition;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;

/** Keeps the ledger's picture of each feed's table in step with Hive. */
public final class FeedTableCatalog {
    private final Ledger ledger;
    private final EventLog events;

    public FeedTableCatalog(Ledger ledger, EventLog events) {
        this.ledger = ledger;
        this.events = events;
    }

    /** The feed's table and partitioning, as the ledger spells them. */
    public static String identity(Feed feed) {
        return feed.table() + " "
                + (feed.partitioning() == null ? "" : feed.partitioning().templates());
    }

    /** The table in what {@link #identity} gives. */
    public static TableName tableIn(String identity) {
        return TableName.parse(StringUtils.substringBefore(identity, " "));
    }

    public boolean isRemembered(Feed feed) {
        return rememberedTable(feed).isPresent();
    }

    /** The table as Hive last described it, unless it may have changed since. */
    public Optional<FeedTable> remembered(Feed feed) {
        return rememberedTable(feed).map(table -> withAddedColumns(FeedTable.of(feed, table)));
    }

    private FeedTable withAddedColumns(FeedTable target) {
        Set<String> present =
                target.table().columns().stream().map(Column::name).collect(toSet());
        Map<String, String> headings = ledger.addedColumns().of(target.feed().name()).stream()
                .filter(added -> present.contains(added.column().name()))
                .collect(toMap(added -> added.column().name(), AddedColumns.Added::heading, (earlier, later) -> later));
        return new FeedTable(target.feed().withAddedColumns(headings), target.table(), target.partitioning());
    }

    private Optional<TableDescription> rememberedTable(Feed feed) {
        return ledger.catalog()
                .description(feed.name(), identity(feed))
                .map(description -> new TableDescription(feed.table(), description))
                .filter(table -> feed.naming() == null || table.isComplete());
    }

    /** The table as it is now, with nothing noted in the ledger. */
    public static FeedTable describe(HiveSession session, Feed feed) {
        TableDescription table = new HiveCatalog(session)
                .describe(feed.table())
                .orElseThrow(() -> DaybookException.usage(feed.source() + ": the table " + feed.table()
                        + " does not exist. Create it in a script in hql/ddl/, or correct the name."));
        return FeedTable.of(feed, feed.naming() == null ? table : completed(session, table));
    }

    private static TableDescription completed(HiveSession session, TableDescription table) {
        boolean needsZone = BinaryFileValueCheck.stores(table)
                && table.columns().stream().anyMatch(column -> column.type().contains("timestamp"));
        return table.completed(
                table.listsConstraints() ? new ConstraintReader(session).read(table.name()) : List.of(),
                needsZone ? serverZone(session) : Optional.empty());
    }

    /** Without it, a time that the zone skips is still caught when the converted rows are read back. */
    private static Optional<ZoneId> serverZone(HiveSession session) {
        try {
            return session.list("SET system:user.timezone").stream()
                    .map(row -> StringUtils.substringAfter(row.get(0), "="))
                    .filter(ZoneId.getAvailableZoneIds()::contains)
                    .map(ZoneId::of)
                    .findFirst();
        } catch (DaybookException refusal) {
            if (refusal.isTransient()) {
                throw refusal;
            }
            return Optional.empty();
        }
    }

    /** Whether the feed's dates in the ledger are those of the table and partitioning that it has now. */
    public boolean isKnown(Feed feed) {
        return ledger.catalog().target(feed.name()).equals(Optional.of(identity(feed)));
    }

    /** The table as it is now. One that is new to the ledger, or may have changed, has its partitions noted too. */
    public FeedTable current(HiveSession session, Feed feed) {
        FeedTable target = describe(session, feed);
        TableDescription table = target.table();
        Optional<Map<String, String>> known = ledger.catalog().description(feed.name(), identity(feed));
        if (known.isEmpty()) {
            new TableRenames(ledger, events).follow(session, target, identity(feed));
            WarehouseChangeDetector.noteFingerprint(
                    ledger, session, feed.table().hql());
        }
        if (known.isEmpty() || feed.naming() == null) {
            notePartitions(session, target);
        } else if (!List.copyOf(known.get().entrySet())
                .equals(List.copyOf(table.description().entrySet()))) {
            ledger.catalog().describe(feed.name(), identity(feed), table.description());
        }
        return withAddedColumns(target);
    }

    private void notePartitions(HiveSession session, FeedTable target) {
        String feed = target.feed().name();
        long versionBefore = ledger.changes().latestVersion();
        Partitioning partitioning = target.partitioning();
        Set<LocalDate> inHive = partitioning == null
                ? Set.of()
                : partitioning.datesOf(
                        new HiveCatalog(session).partitions(target.table().name()));
        ledger.transaction(() -> {
            boolean firstSight = !isKnown(target.feed());
            if (firstSight) {
                ledger.partitions().forgetAll(feed);
                ledger.reads().addSource(target.table().name(), feed);
            }
            Set<LocalDate> inLedger =
                    new TreeSet<>(ledger.partitions().days(feed, LocalDate.EPOCH.withYear(1), LocalDate.MAX));
            for (LocalDate day : Sets.difference(inHive, inLedger)) {
                if (ledger.catalog().warehouses().wasPublishedBeforeMove(feed, day)
                        || ledger.pendingCommits().affect(feed, day)) {
                    continue;
                }
                if (firstSight) {
                    ledger.partitions().adopt(feed, day);
                } else {
                    ledger.partitions().change(feed, day, Partition.State.ADOPTED, "", "");
                    events.record(new HomeEvent.PartitionFound(
                            feed, day, target.table().name()));
                    ledger.deliveries().retryNow();
                }
            }
            forget(
                    target,
                    partitioning == null ? notShown(target, inLedger) : Sets.difference(inLedger, inHive),
                    versionBefore);
            ledger.catalog()
                    .describe(feed, identity(target.feed()), target.table().description());
        });
    }

    /** The dates whose folder an unpartitioned table no longer points at. */
    private List<LocalDate> notShown(FeedTable target, Collection<LocalDate> days) {
        return days.stream()
                .filter(day -> ledger.partitions()
                        .get(target.feed().name(), day)
                        .map(Partition::location)
                        .filter(location -> !location.isEmpty()
                                && !location.equals(target.table().location()))
                        .isPresent())
                .toList();
    }

    /** Returns whether Hive still has all these dates. Those that someone dropped no longer count as loaded. */
    public boolean confirm(HiveSession session, Feed feed, Set<LocalDate> days) {
        long versionBefore = ledger.changes().latestVersion();
        FeedTable target =
                remembered(feed).filter(known -> known.partitioning() != null).orElseGet(() -> current(session, feed));
        Set<Map<String, String>> existing = new HiveCatalog(session)
                .existing(feed.table(), days.stream().map(target::valuesOn).toList());
        List<LocalDate> gone = target.partitioning() == null
                ? notShown(target, days)
                : days.stream()
                        .filter(day -> !existing.contains(target.valuesOn(day)))
                        .toList();
        ledger.transaction(() -> forget(target, gone, versionBefore));
        return gone.isEmpty()
                && days.stream()
                        .allMatch(
                                day -> ledger.partitions().get(feed.name(), day).isPresent());
    }

    /** A date that a load has touched since Hive was asked is kept, because Hive's answer says nothing about it. */
    private void forget(FeedTable target, Collection<LocalDate> absent, long versionBefore) {
        String feed = target.feed().name();
        List<LocalDate> days = absent.stream()
                .filter(day -> !ledger.pendingCommits().affect(feed, day))
                .filter(day -> ledger.partitions()
                        .get(feed, day)
                        .filter(partition -> partition.version() <= versionBefore)
                        .isPresent())
                .toList();
        days.forEach(day -> ledger.partitions().forget(feed, day));
        if (!days.isEmpty() && target.feed().naming() != null) {
            events.record(new HomeEvent.PartitionsGone(feed, target.table().name(), days));
        }
    }
}
