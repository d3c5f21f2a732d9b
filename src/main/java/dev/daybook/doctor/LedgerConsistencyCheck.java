package dev.daybook.doctor;

import static java.util.stream.Collectors.joining;

import dev.daybook.base.DaybookException;
import dev.daybook.base.MessageText;
import dev.daybook.config.Config;
import dev.daybook.config.Partitioning;
import dev.daybook.hive.HiveCatalog;
import dev.daybook.hive.HiveSession;
import dev.daybook.hive.TableDescription;
import dev.daybook.hive.WarehouseFiles;
import dev.daybook.ledger.Delivery;
import dev.daybook.ledger.Ledger;
import dev.daybook.ledger.Partition;
import dev.daybook.plan.DatasetVersions;
import dev.daybook.table.FeedTable;
import dev.daybook.table.PartitionFileCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Compares a feed's dates in the ledger with Hive's partitions, their files and the archive. */
record LedgerConsistencyCheck(
        Config config, Ledger ledger, HiveSession session, WarehouseFiles warehouse, FeedTable target) {
    /** Only this many of the newest partitions are checked by default, because each takes a Hive statement. */
    private static final int NEWEST = 31;

    private static final int MOST_NAMED = 5;

    private enum Fault {
        NOT_LOADED("not loaded in this warehouse"),
        DROPPED("no longer in the table"),
        REPOINTED("pointed at another folder than Daybook's"),
        FILES_DIFFER("missing files that Daybook wrote, or holding others"),
        WITHDRAWN("withdrawn, but still in the table"),
        NO_ORIGINAL("without the original in archive/");

        private final String words;

        Fault(String words) {
            this.words = words;
        }
    }

    private String feed() {
        return target.feed().name();
    }

    List<Finding> check(boolean thorough) throws IOException {
        NavigableSet<LocalDate> days =
                new TreeSet<>(ledger.partitions().days(feed(), DatasetVersions.FIRST_DAY, DatasetVersions.LAST_DAY));
        int held = days.size();
        long version = ledger.changes().latestVersion();
        Partitioning partitioning = target.partitioning();
        Set<LocalDate> inHive = partitioning == null
                ? Set.copyOf(days)
                : partitioning.datesOf(
                        new HiveCatalog(session).partitions(target.table().name()));
        if (partitioning != null) {
            days.addAll(ledger.deliveries().days(feed(), DatasetVersions.FIRST_DAY, DatasetVersions.LAST_DAY));
        } else {
            ledger.deliveries()
                    .lastPublishedUpTo(feed(), DatasetVersions.LAST_DAY)
                    .filter(last -> held == 0)
                    .ifPresent(days::add);
        }
        Map<Fault, NavigableSet<LocalDate>> faults = new EnumMap<>(Fault.class);
        int seen = 0;
        for (LocalDate day : days.descendingSet()) {
            fault(day, inHive.contains(day), thorough || seen++ < NEWEST)
                    .filter(fault -> !isChanging(day, version))
                    .ifPresent(fault ->
                            faults.computeIfAbsent(fault, _ -> new TreeSet<>()).add(day));
        }
        List<Finding> findings = new ArrayList<>();
        faults.forEach((fault, dates) -> findings.add(finding(fault, dates)));
        if (findings.isEmpty()) {
            findings.add(
                    Finding.ok(feed() + ": the ledger and Hive agree on " + MessageText.count(held, "date") + "."));
        }
        return findings;
    }

    /** Whether the pipeline has changed this date or is changing it, in which case a difference is not an error. */
    private boolean isChanging(LocalDate day, long version) {
        return ledger.deliveries().on(feed(), day).stream()
                        .anyMatch(delivery -> delivery.state() == Delivery.State.PUBLISHING)
                || ledger.partitions()
                        .get(feed(), day)
                        .filter(now -> now.version() > version)
                        .isPresent();
    }

    private Optional<Fault> fault(LocalDate day, boolean inHive, boolean checksLocation) throws IOException {
        List<Delivery> published = ledger.deliveries().published(feed(), day);
        Partition partition = ledger.partitions().get(feed(), day).orElse(null);
        if (partition == null || partition.state() == Partition.State.WITHDRAWN) {
            boolean withdrawn =
                    partition != null || ledger.catalog().warehouses().wasPublishedBeforeMove(feed(), day);
            return published.isEmpty()
                    ? Optional.of(Fault.WITHDRAWN).filter(fault -> inHive && withdrawn)
                    : Optional.of(Fault.NOT_LOADED);
        }
        if (!inHive) {
            return Optional.of(Fault.DROPPED);
        }
        String folder = partition.location();
        if (!folder.isEmpty()
                && checksLocation
                && !new HiveCatalog(session)
                        .describe(target.table().name(), target.valuesOn(day))
                        .map(TableDescription::location)
                        .equals(Optional.of(folder))) {
            return Optional.of(Fault.REPOINTED);
        }
        if (new PartitionFileCheck(ledger, warehouse).check(target.feed(), day, () -> session)
                != PartitionFileCheck.State.INTACT) {
            return Optional.of(Fault.FILES_DIFFER);
        }
        return published.stream()
                        .allMatch(delivery -> Files.exists(
                                config.home().resolve(delivery.file().path())))
                ? Optional.empty()
                : Optional.of(Fault.NO_ORIGINAL);
    }

    private Finding finding(Fault fault, NavigableSet<LocalDate> dates) {
        String text = feed() + ": "
                + dates.stream().limit(MOST_NAMED).map(LocalDate::toString).collect(joining(", "))
                + (dates.size() > MOST_NAMED ? " and " + (dates.size() - MOST_NAMED) + " more" : "")
                + (dates.size() == 1 ? " is " : " are ") + fault.words + ". ";
        String range =
                dates.size() == 1 ? " --date " + dates.first() : " --from " + dates.first() + " --to " + dates.last();
        boolean archived = dates.stream()
                .anyMatch(day -> !ledger.deliveries().published(feed(), day).isEmpty());
        return switch (fault) {
            case NO_ORIGINAL -> Finding.note(text + "To reload or correct a part, restore it from a backup.");
            case WITHDRAWN ->
                Finding.of(DaybookException.failed(
                        text + "Unless others loaded it, drop the partition with daybook hql."));
            case NOT_LOADED, DROPPED, REPOINTED, FILES_DIFFER ->
                Finding.of(DaybookException.failed(text
                        + (archived
                                ? "To restore what the archive has: daybook reload " + feed() + range
                                : "Daybook did not load that, so ask whoever did.")));
        };
    }
}
