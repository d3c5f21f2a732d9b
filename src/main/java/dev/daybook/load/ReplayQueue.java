package dev.daybook.load;

import dev.daybook.base.DaybookException;
import dev.daybook.config.Config;
import dev.daybook.config.Conventions;
import dev.daybook.config.Feed;
import dev.daybook.ledger.Deliveries;
import dev.daybook.ledger.Delivery;
import dev.daybook.ledger.Delivery.Kind;
import dev.daybook.ledger.Ledger;
import dev.daybook.ledger.SourceFile;
import dev.daybook.plan.DatasetVersions;
import dev.daybook.table.FeedTableCatalog;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Queues files that were delivered before, for {@code reload} and {@code rollback}. Call it inside a transaction. */
public final class ReplayQueue {
    private final Config config;
    private final Ledger ledger;
    private final FeedTableCatalog tables;
    private final long request;

    public ReplayQueue(Config config, Ledger ledger, FeedTableCatalog tables, long request) {
        this.config = config;
        this.ledger = ledger;
        this.tables = tables;
        this.request = request;
    }

    /**
     * Each part's latest file: the published one, unless a later one was rejected and is still in rejected/. What the
     * command says of how files are written is for the rejected ones, if there are any.
     */
    public void reload(Feed feed, LocalDate from, LocalDate to, Conventions given) {
        Deliveries deliveries = ledger.deliveries();
        List<Delivery> rejections = deliveries.unresolvedRejections(feed.name(), from, to).stream()
                .filter(rejected -> rejected.file().liesIn(SourceFile.Area.REJECTED)
                        && Files.exists(config.home().resolve(rejected.file().path())))
                .toList();
        int queued = 0;
        for (LocalDate day : deliveries.days(feed.name(), from, to)) {
            List<Delivery> retried = rejections.stream()
                    .filter(rejected -> rejected.key().day().equals(day))
                    .toList();
            List<Delivery> reread = deliveries.published(feed.name(), day).stream()
                    .filter(current -> !isAboutToChange(current))
                    .filter(current -> retried.stream()
                            .noneMatch(rejected -> rejected.key().equals(current.key())
                                    && Delivery.ORDER.compare(rejected, current) > 0))
                    .toList();
            reread.forEach(current -> requeue(Kind.RELOAD, current, rejections.isEmpty() ? given : Conventions.NONE));
            retried.forEach(rejected -> requeue(rejected.kind(), rejected, given));
            queued += reread.size()
                    + retried.size()
                    + (int) deliveries.on(feed.name(), day).stream()
                            .filter(Delivery::isUnfinished)
                            .count();
        }
        if (queued == 0) {
            throw DaybookException.failed(
                    feed.name() + " has no loaded or rejected file for " + (from.equals(to) ? from : from + " to " + to)
                            + ". One that was rolled back or passed over is in archive/" + feed.name()
                            + "/, and daybook load --force takes it from there.");
        }
        deliveries.retryNow();
    }

    private void requeue(Kind kind, Delivery earlier, Conventions given) {
        ledger.deliveries()
                .setConventions(ledger.deliveries().requeue(kind, earlier, request), given.over(earlier.conventions()));
    }

    /** Every published file of these feeds. Rejected ones stay where they are. */
    public void reloadAll(Collection<Feed> feeds) {
        Deliveries deliveries = ledger.deliveries();
        List<Delivery> published = feeds.stream()
                .flatMap(feed ->
                        deliveries.days(feed.name(), DatasetVersions.FIRST_DAY, DatasetVersions.LAST_DAY).stream()
                                .flatMap(day -> deliveries.published(feed.name(), day).stream()))
                .toList();
        if (published.isEmpty()) {
            throw DaybookException.failed("Nothing has been loaded yet, so there is nothing to reload.");
        }
        reload(published);
        ledger.catalog().warehouses().requireIdentityCheck();
    }

    public void reload(List<Delivery> published) {
        published.stream()
                .filter(current -> !isAboutToChange(current))
                .forEach(current -> ledger.deliveries().requeue(Kind.RELOAD, current, request));
        ledger.deliveries().retryNow();
    }

    /** A reload queued behind a correction or a rollback would undo it. */
    private boolean isAboutToChange(Delivery current) {
        return ledger.deliveries().on(current.key().feed(), current.key().day()).stream()
                .anyMatch(other -> other.key().equals(current.key()) && other.isUnfinished());
    }

    /** Undoes the date's latest publication. */
    public void rollback(Feed feed, LocalDate day) {
        Deliveries deliveries = ledger.deliveries();
        List<Delivery> published = deliveries.published(feed.name(), day);
        if (published.isEmpty()) {
            throw DaybookException.failed("Daybook has loaded nothing for " + feed.name() + " " + day
                    + ", so there is nothing to roll back.");
        }
        if (deliveries.on(feed.name(), day).stream()
                .anyMatch(other ->
                        other.isUnfinished() && (other.kind() == Kind.ROLLBACK || other.kind() == Kind.WITHDRAWAL))) {
            // The same command again, after it was interrupted, must not go back two versions.
            deliveries.retryNow();
            return;
        }
        Delivery current = published.get(published.size() - 1);
        Optional<Delivery> previous = previous(current);
        deliveries.requeue(previous.isPresent() ? Kind.ROLLBACK : Kind.WITHDRAWAL, previous.orElse(current), request);
        boolean holdsOneDate = tables.remembered(feed)
                .filter(target -> target.partitioning() == null)
                .isPresent();
        if (previous.isEmpty() && published.size() == 1 && holdsOneDate) {
            deliveries
                    .lastPublishedUpTo(feed.name(), day.minusDays(1))
                    .ifPresent(earlier -> deliveries
                            .published(feed.name(), earlier)
                            .forEach(part -> deliveries.requeue(Kind.RELOAD, part, request)));
        }
    }

    /** Passes over a file that went on growing, which left no earlier version behind. */
    private Optional<Delivery> previous(Delivery delivery) {
        return ledger.deliveries()
                .find(delivery.previous())
                .flatMap(earlier ->
                        earlier.file().liesIn(SourceFile.Area.INBOX) ? previous(earlier) : Optional.of(earlier));
    }
}
