package dev.daybook.service;

import dev.daybook.config.Config;
import dev.daybook.config.Feed;
import dev.daybook.config.FileNameSpec;
import dev.daybook.events.EventLog;
import dev.daybook.events.FileEvent;
import dev.daybook.events.Outages;
import dev.daybook.events.Work;
import dev.daybook.inbox.FileCompletionTracker;
import dev.daybook.ledger.Ledger;
import dev.daybook.plan.Planner;
import dev.daybook.table.ConfigReloader;
import dev.daybook.table.TablePreparer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Announces each date whose deadline has passed without its file. It needs neither Hive nor any other route. */
public final class DeadlineMonitor {
    private final Ledger ledger;
    private final EventLog events;
    private final ConfigReloader configs;
    private final TablePreparer preparer;
    private final Outages outages;
    private final FileCompletionTracker inbox;
    private final RunMode mode;
    private Instant checkedMinute = Instant.EPOCH;

    public DeadlineMonitor(
            Ledger ledger,
            EventLog events,
            ConfigReloader configs,
            TablePreparer preparer,
            Outages outages,
            FileCompletionTracker inbox,
            RunMode mode) {
        this.ledger = ledger;
        this.events = events;
        this.configs = configs;
        this.preparer = preparer;
        this.outages = outages;
        this.inbox = inbox;
        this.mode = mode;
    }

    /** Deadlines fall on whole minutes, so it looks once in each, and again while a file that has come is on its way. */
    public synchronized void announceOverdue() {
        Instant now = ledger.now();
        Instant minute = now.truncatedTo(ChronoUnit.MINUTES);
        if (minute.equals(checkedMinute) || mode == RunMode.TABLES) {
            return;
        }
        Config config = configs.current();
        boolean isComplete = true;
        for (Feed feed : config.feeds().values()) {
            isComplete &= announceOverdue(config, feed, now);
        }
        checkedMinute = isComplete ? minute : checkedMinute;
    }

    /** Returns false if it is too early to tell. */
    private boolean announceOverdue(Config config, Feed feed, Instant now) {
        // A file moves from the inbox to the ledger and on to its table, so they are asked in that order.
        boolean mayBeComing = feed.expect() != null && (tableMayHoldDates(feed) || isInInbox(config, feed));
        return ledger.inTransaction(() -> {
            List<LocalDate> days = new Planner(config, ledger, now).newlyOverdue(feed);
            if (!days.isEmpty() && (mayBeComing || days.stream().anyMatch(day -> isQueued(feed, day)))) {
                return false;
            }
            days.forEach(day -> events.record(new FileEvent.Overdue(feed.name(), day)));
            ledger.changes().advance(feed.name(), "", now, 0);
            return true;
        });
    }

    /** Until its table has been looked at, others may have loaded the date. An outage delays only a watched table's alert. */
    private boolean tableMayHoldDates(Feed feed) {
        return preparer.prepared().isEmpty() && (feed.naming() == null || !outages.isHeldUp(Work.TABLES));
    }

    private boolean isInInbox(Config config, Feed feed) {
        FileNameSpec naming = feed.naming();
        return mode.watchesInbox()
                && naming != null
                && !outages.isHeldUp(Work.INBOX)
                && inbox.isBusy(config, name -> naming.fits(name) || FileNameSpec.isContainer(name));
    }

    private boolean isQueued(Feed feed, LocalDate day) {
        return ledger.pendingCommits().affect(feed.name(), day)
                || ledger.deliveries().ready(feed.name()).stream()
                        .anyMatch(delivery -> delivery.key().day().equals(day));
    }
}
