package dev.daybook.ledger;

import dev.daybook.config.Conventions;
import dev.daybook.ledger.Delivery.Kind;
import dev.daybook.ledger.Delivery.LoadStats;
import dev.daybook.ledger.Delivery.State;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.StatementContext;

/** The history of all deliveries. Those that are waiting form the pipeline's load queue. */
public final class Deliveries {
    private static final String SELECT =
            "SELECT d.*, " + SourceFiles.COLUMNS + " FROM delivery d JOIN original o ON o.id = d.original ";

    /** A delivery with the version that it gave its date; 0 if it was never published. */
    public record Versioned(Delivery delivery, long version) {}

    public record DayRows(LocalDate day, long rows) {}

    private final Database database;
    private final Clock clock;

    Deliveries(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    private static Delivery read(ResultSet row, StatementContext context) throws SQLException {
        return new Delivery(
                row.getLong("id"),
                Kind.valueOf(row.getString("kind")),
                new Delivery.Key(row.getString("feed"), ColumnCodec.day(row), ColumnCodec.map(row.getString("parts"))),
                SourceFiles.read(row, context),
                row.getString("sequence"),
                row.getInt("copy"),
                row.getLong("previous"),
                row.getLong("request"),
                State.valueOf(row.getString("state")),
                row.getString("reason"),
                new LoadStats(
                        row.getString("sha256"),
                        row.getString("rows_digest"),
                        row.getLong("rows"),
                        row.getLong("set_aside"),
                        row.getLong("millis")),
                new Delivery.Findings(
                        row.getString("notes"), row.getString("errors_file"), row.getString("set_aside_file")),
                Conventions.fromText(ColumnCodec.map(row.getString("conventions"))),
                ColumnCodec.instant(row, "at"));
    }

    private List<Delivery> where(String condition, Object... values) {
        return database.list(Deliveries::read, SELECT + "WHERE " + condition, values);
    }

    public long queue(Kind kind, Delivery.Key key, SourceFile original, String sequence, int copy, long request) {
        return database.insert(
                "INSERT INTO delivery (kind, feed, day, parts, original, sequence, copy, request, state, at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'WAITING', ?)",
                kind,
                key.feed(),
                key.day(),
                ColumnCodec.of(new TreeMap<>(key.parts())),
                original.id(),
                sequence,
                copy,
                request,
                clock.instant());
    }

    /** Queues an earlier delivery's file again. The new delivery reads it the same way, and rolls back to the same version. */
    public long requeue(Kind kind, Delivery earlier, long request) {
        long id = queue(kind, earlier.key(), earlier.file(), earlier.sequence(), earlier.copy(), request);
        database.update(
                "UPDATE delivery SET previous = ?, sha256 = ? WHERE id = ?",
                earlier.previous(),
                kind == Kind.RELOAD || kind == Kind.ROLLBACK ? earlier.stats().sha256() : "",
                id);
        setConventions(id, earlier.conventions());
        return id;
    }

    public void setConventions(long id, Conventions conventions) {
        database.update("UPDATE delivery SET conventions = ? WHERE id = ?", ColumnCodec.of(conventions.toText()), id);
    }

    /**
     * The published deliveries that tell how a key's file is written: the last up to its date, the last of all dates, and
     * the one that came last. They are of its own part, if that has any.
     */
    public List<Delivery> precedents(Delivery.Key key) {
        String parts = ColumnCodec.of(new TreeMap<>(key.parts()));
        List<Delivery> ofPart = precedents(key, "parts = ?", parts);
        return ofPart.isEmpty() && !parts.isEmpty() ? precedents(key, "parts <> ?", parts) : ofPart;
    }

    private List<Delivery> precedents(Delivery.Key key, String condition, String parts) {
        String known = "feed = ? AND " + condition + " AND +state = 'PUBLISHED' AND conventions <> ''";
        List<Delivery> latest = where(known + " ORDER BY day DESC LIMIT 1", key.feed(), parts);
        return latest.isEmpty()
                ? latest
                : Stream.of(
                                where(known + " AND day <= ? ORDER BY day DESC LIMIT 1", key.feed(), parts, key.day()),
                                latest,
                                where("+" + known + " ORDER BY d.id DESC LIMIT 1", key.feed(), parts))
                        .flatMap(List::stream)
                        .toList();
    }

    public Delivery get(long id) {
        return find(id).orElseThrow();
    }

    public Optional<Delivery> find(long id) {
        return where("d.id = ?", id).stream().findFirst();
    }

    /** Returns the feed's waiting deliveries that are not currently postponed. */
    public List<Delivery> ready(String feed) {
        return where("state = 'WAITING' AND +feed = ? AND retry_at <= ? ORDER BY d.id", feed, clock.instant());
    }

    /** The feeds that have a delivery which is ready, or a commit to finish. */
    public Set<String> feedsWithWork() {
        return Set.copyOf(database.texts(
                "SELECT feed FROM delivery WHERE state = 'WAITING' AND retry_at <= ? UNION SELECT feed FROM intent",
                clock.instant()));
    }

    public List<Delivery> waiting() {
        return where("state = 'WAITING' ORDER BY d.id");
    }

    public List<Delivery> unfinishedOf(SourceFile original) {
        return where("d.original = ? AND +state IN ('WAITING', 'PUBLISHING')", original.id());
    }

    public Optional<String> feedOf(SourceFile file) {
        return database.texts("SELECT feed FROM delivery WHERE original = ?", file.id()).stream()
                .findFirst();
    }

    public List<Delivery> on(String feed, LocalDate day) {
        return where("feed = ? AND day = ? ORDER BY d.id", feed, day);
    }

    /** Like {@link #on}, but with the version that each delivery produced. */
    public List<Versioned> versionsOn(String feed, LocalDate day) {
        return database.list(
                (row, context) -> new Versioned(read(row, context), row.getLong("version")),
                SELECT + "WHERE feed = ? AND day = ? ORDER BY d.id",
                feed,
                day);
    }

    /** Returns the published row counts of the most recent dates up to a day, newest first. */
    public List<DayRows> rowsUpTo(String feed, LocalDate day, int dates) {
        return database.list(
                (row, context) -> new DayRows(ColumnCodec.day(row), row.getLong(2)),
                "SELECT day, sum(rows) FROM delivery WHERE feed = ? AND day <= ? AND +state = 'PUBLISHED' GROUP BY day ORDER BY day DESC LIMIT ?",
                feed,
                day,
                dates);
    }

    public List<Delivery> published(String feed, LocalDate day) {
        return where("feed = ? AND day = ? AND +state = 'PUBLISHED' ORDER BY version, d.id", feed, day);
    }

    public List<LocalDate> days(String feed, LocalDate from, LocalDate to) {
        return database.days(
                "SELECT DISTINCT day FROM delivery WHERE feed = ? AND day BETWEEN ? AND ? ORDER BY day",
                feed,
                from,
                to);
    }

    public Optional<LocalDate> lastPublishedUpTo(String feed, LocalDate day) {
        return database
                .days(
                        "SELECT day FROM delivery WHERE feed = ? AND day <= ? AND +state = 'PUBLISHED' ORDER BY day DESC LIMIT 1",
                        feed,
                        day)
                .stream()
                .findFirst();
    }

    /** A published delivery of another date with the same rows. */
    public Optional<Delivery> findSameRows(Delivery.Key key, String rowsDigest) {
        return where(
                        "rows_digest = ? AND +feed = ? AND day <> ? AND parts = ? AND +state = 'PUBLISHED' LIMIT 1",
                        rowsDigest,
                        key.feed(),
                        key.day(),
                        ColumnCodec.of(new TreeMap<>(key.parts())))
                .stream()
                .findFirst();
    }

    /** Returns the rejected deliveries that no later delivery with the same key has superseded. */
    public List<Delivery> unresolvedRejections() {
        return unresolvedRejectionsWith("");
    }

    /** Those of one feed, on the dates in a range. */
    public List<Delivery> unresolvedRejections(String feed, LocalDate from, LocalDate to) {
        return unresolvedRejectionsWith("+feed = ? AND day BETWEEN ? AND ? AND ", feed, from, to);
    }

    private List<Delivery> unresolvedRejectionsWith(String condition, Object... values) {
        return where(condition + """
                state = 'REJECTED' AND NOT EXISTS (SELECT 1 FROM delivery later
                  WHERE later.feed = d.feed AND later.day = d.day AND later.parts = d.parts AND later.id > d.id AND +later.state <> 'OUTDATED')
                ORDER BY d.id""", values);
    }

    public boolean failedOnReferences(Delivery delivery) {
        return database.number("SELECT bad_references FROM delivery WHERE id = ?", delivery.id()) > 0;
    }

    public void postpone(long id, String reason, Duration delay) {
        database.update(
                "UPDATE delivery SET state = 'WAITING', reason = ?, retry_at = ? WHERE id = ?",
                reason,
                clock.instant().plus(delay),
                id);
    }

    /** Makes postponed deliveries ready again. Call it when something that they may be waiting for has changed. */
    public void retryNow() {
        database.update("UPDATE delivery SET retry_at = 0 WHERE state = 'WAITING' AND retry_at > 0");
    }

    /** Like {@link #retryNow}, but clears the reasons, so that a delivery that must still wait reports why again. */
    public void retryNowAndResetReasons() {
        database.update("UPDATE delivery SET retry_at = 0, reason = '' WHERE state = 'WAITING' AND retry_at > 0");
    }

    public void forget(long id) {
        database.update("DELETE FROM delivery WHERE id = ?", id);
    }

    public void publishing(long id, LoadStats stats, long previous, Delivery.Findings findings) {
        database.update(
                "UPDATE delivery SET state = 'PUBLISHING', sha256 = ?, rows_digest = ?, rows = ?, set_aside = ?, millis = ?, previous = ?, reason = '', notes = ?, errors_file = ?, set_aside_file = ? WHERE id = ?",
                stats.sha256(),
                stats.rowsDigest(),
                stats.rows(),
                stats.setAside(),
                stats.millis(),
                previous,
                findings.notes(),
                findings.errorsFile(),
                findings.setAsideFile(),
                id);
    }

    public void published(Delivery delivery, long version, Duration taken) {
        Delivery.Key key = delivery.key();
        database.update(
                "UPDATE delivery SET state = 'REPLACED' WHERE feed = ? AND day = ? AND parts = ? AND +state = 'PUBLISHED'",
                key.feed(),
                key.day(),
                ColumnCodec.of(key.parts()));
        database.update(
                "UPDATE delivery SET state = ?, version = ?, millis = millis + ?, at = ? WHERE id = ?",
                delivery.kind() == Kind.WITHDRAWAL ? State.WITHDRAWN : State.PUBLISHED,
                version,
                taken.toMillis(),
                clock.instant(),
                delivery.id());
    }

    /** Marks a delivery as a duplicate or as outdated, so that it is not loaded. */
    public void skip(long id, State state, String reason) {
        database.update(
                "UPDATE delivery SET state = ?, reason = ?, at = ? WHERE id = ?", state, reason, clock.instant(), id);
    }

    public void reject(long id, String reason, boolean badReferences, String errorsFile) {
        database.update(
                "UPDATE delivery SET state = 'REJECTED', reason = ?, bad_references = ?, errors_file = ?, at = ? WHERE id = ?",
                reason,
                badReferences,
                errorsFile,
                clock.instant(),
                id);
    }

    /** Whether a later delivery has overwritten this one's errors file. */
    public boolean hasLostItsErrors(Delivery delivery) {
        return database.number(
                        "SELECT 1 FROM delivery WHERE errors_file = ? AND errors_file <> '' AND id > ?",
                        delivery.findings().errorsFile(),
                        delivery.id())
                > 0;
    }
}
