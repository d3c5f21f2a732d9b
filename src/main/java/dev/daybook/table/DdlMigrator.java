package dev.daybook.table;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.daybook.base.CrashPoint;
import dev.daybook.base.DaybookException;
import dev.daybook.base.DurableFiles;
import dev.daybook.config.Home;
import dev.daybook.events.EventLog;
import dev.daybook.events.HomeEvent;
import dev.daybook.hive.HiveCatalog;
import dev.daybook.hive.HiveClient;
import dev.daybook.hive.HiveSession;
import dev.daybook.hive.ScriptSession;
import dev.daybook.hive.TableFingerprint;
import dev.daybook.hql.Script;
import dev.daybook.hql.ScriptRunner;
import dev.daybook.hql.Statement;
import dev.daybook.hql.TableUsage;
import dev.daybook.hql.Variables;
import dev.daybook.ledger.Ledger;
import dev.daybook.ledger.TableHistory;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;

/** Runs each statement of hql/ddl/ once. */
public final class DdlMigrator {
    private static final Pattern DESTRUCTIVE =
            Pattern.compile("(?is)(?:drop|truncate)\\s+(table|database|schema)\\s+(?:if\\s+exists\\s+)?([\\w.`]+).*");
    private static final Pattern ADDS_ROWS =
            Pattern.compile("(?is)(?!create\\b).*\\b(insert|load\\s+data\\b.*)\\s+into\\b.*");
    private static final Pattern CREATES_TABLE = Pattern.compile(
            "(?i)create\\s+(?:(?:external|managed|transactional)\\s+)?table\\s+(?:if\\s+not\\s+exists\\s+)?([\\w.`]+)[\\s(]");
    private static final Pattern DONE_BEFORE = Pattern.compile("(?i)already ?exists|duplicate column");

    private static final String PUT_BACK =
            "Put it back as it was, and write the change as an ALTER in a new file in hql/ddl/.";

    private final Home home;
    private final Ledger ledger;
    private final EventLog events;
    private final HiveClient hive;

    public DdlMigrator(Home home, Ledger ledger, EventLog events, HiveClient hive) {
        this.home = home;
        this.ledger = ledger;
        this.events = events;
        this.hive = hive;
    }

    /**
     * A script that cannot run to its end.
     *
     * @param tables the simple names of those that its remaining statements would change
     */
    public record Failure(String script, Set<String> tables, DaybookException cause) {}

    /** A script's statements after those of init.hql, and what the ledger has of the ones that ran. */
    private record Pending(Script script, List<Statement> statements, List<TableHistory.Applied> applied) {
        List<Statement> lasting() {
            return statements.stream()
                    .filter(statement -> !statement.onlySetsUpSession())
                    .toList();
        }

        List<String> finishedDigests() {
            return applied.stream()
                    .filter(TableHistory.Applied::finished)
                    .map(TableHistory.Applied::digest)
                    .toList();
        }

        int finished() {
            return finishedDigests().size();
        }

        /** Whether the statement in this place has run, and has another text now. */
        boolean isEdited(int position) {
            return position < finished()
                    && !digest(lasting().get(position)).equals(finishedDigests().get(position));
        }

        boolean isDone() {
            return lasting().stream().map(DdlMigrator::digest).toList().equals(finishedDigests());
        }
    }

    private List<Path> files() {
        return DurableFiles.list(home.hql().resolve("ddl")).stream()
                .filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.(hql|sql)"))
                .toList();
    }

    /** Whether any script has statements to run, or a fault to report. It does not need Hive. */
    public boolean isPending() {
        try {
            return !files().stream().map(this::read).allMatch(Pending::isDone);
        } catch (DaybookException unreadable) {
            return true;
        }
    }

    /** Throws the first fault that shows without running anything. */
    public void requireUnchanged() {
        files().stream().map(this::read).forEach(DdlMigrator::requireUnchanged);
    }

    /**
     * For a ledger that does not know which scripts have run. Unless the warehouse has none of their tables, each counts
     * as run if the tables that it creates exist. Returns the names of those scripts.
     */
    public List<String> assumeRun() {
        List<Pending> scripts = files().stream().map(this::read).toList();
        if (scripts.stream().anyMatch(script -> !script.applied().isEmpty())) {
            return List.of();
        }
        Map<Pending, Set<Boolean>> tablesExist = Maps.toMap(scripts, this::createdTablesExist);
        List<Pending> run = scripts.stream()
                .filter(script -> tablesExist.values().stream().anyMatch(found -> found.contains(true))
                        && !requireNonNull(tablesExist.get(script)).contains(false))
                .toList();
        ledger.transaction(() -> run.forEach(script -> IntStream.range(
                        0, script.lasting().size())
                .forEach(position -> ledger.catalog()
                        .apply(
                                script.script().name(),
                                position,
                                new TableHistory.Applied(digest(script.lasting().get(position)), true)))));
        return run.stream().map(script -> script.script().name()).toList();
    }

    private Set<Boolean> createdTablesExist(Pending script) {
        Set<Boolean> found = new HashSet<>();
        try (HiveSession session = hive.connect()) {
            for (Statement statement : script.statements()) {
                Matcher creation = CREATES_TABLE.matcher(statement.text());
                if (creation.lookingAt()) {
                    found.add(TableFingerprint.of(session, creation.group(1)).isPresent());
                } else if (statement.text().matches("(?is)use\\s.*")) {
                    new HiveCatalog(session).unlessAbsent(statement.text());
                }
            }
        }
        return found;
    }

    /** Runs what is pending. A script that fails stops only the later ones that name one of its tables. */
    public List<Failure> apply(DdlActivity activity) {
        List<Failure> failures = new ArrayList<>();
        for (Path file : files()) {
            try {
                Pending pending = read(file);
                if (!pending.isDone()) {
                    requireUnchanged(pending);
                    TableUsage usage = remainingUsage(file);
                    requireIndependent(usage, failures);
                    activity.during(usage.changed(), () -> apply(pending));
                }
            } catch (DaybookException fault) {
                if (fault.isTransient()) {
                    throw fault;
                }
                failures.add(
                        new Failure(home.relative(file), remainingUsage(file).changed(), fault));
            }
        }
        return failures;
    }

    private static void requireIndependent(TableUsage usage, List<Failure> failures) {
        for (Failure earlier : failures) {
            if (usage.mentionsAny(earlier.tables())) {
                throw earlier.cause();
            }
        }
    }

    /** Of the statements that have not run as they now stand, or of the whole file if it cannot be read as a script. */
    private TableUsage remainingUsage(Path file) {
        try {
            Pending pending = read(file);
            return TableUsage.of(pending.lasting().stream()
                    .filter(statement -> !pending.finishedDigests().contains(digest(statement)))
                    .map(Statement::text)
                    .toList());
        } catch (DaybookException unreadable) {
            try {
                return TableUsage.of(List.of(Files.readString(file, StandardCharsets.ISO_8859_1)));
            } catch (IOException e) {
                return TableUsage.of(List.of());
            }
        }
    }

    private Pending read(Path file) {
        Script script = home.script(file);
        List<Statement> all = new ArrayList<>();
        ScriptRunner runner = new ScriptRunner(new Variables(), Variables::fromEnvironment, home.root());
        home.initScript().ifPresent(init -> runner.run(init, all::add));
        runner.run(script, all::add);
        return new Pending(script, all, ledger.catalog().applied(script.name()));
    }

    private static void requireUnchanged(Pending pending) {
        List<Statement> lasting = pending.lasting();
        List<String> digests = pending.finishedDigests();
        for (int position = 0; position < digests.size(); position++) {
            if (position >= lasting.size()
                    || (pending.isEdited(position)
                            && !CREATES_TABLE
                                    .matcher(lasting.get(position).text())
                                    .lookingAt())) {
                throw DaybookException.usage((position < lasting.size()
                                ? lasting.get(position).where() + "this statement changed"
                                : pending.script().name() + " lost a statement")
                        + " after it ran. " + PUT_BACK + " To run the file again as it is now, rename it.");
            }
        }
    }

    private void apply(Pending pending) {
        Script script = pending.script();
        List<TableHistory.Applied> applied = pending.applied();
        try (ScriptSession scripts = new ScriptSession(hive, new Variables(), home.root())) {
            scripts.session().safeguards().expectLargeInputs();
            int position = 0;
            for (Statement statement : pending.statements()) {
                if (statement.onlySetsUpSession()) {
                    scripts.session().execute(scripts.localised(statement));
                } else if (pending.isEdited(position++)) {
                    redefine(scripts, pending, position - 1);
                } else if (position > pending.finished()) {
                    boolean interrupted = position == applied.size()
                            && applied.get(position - 1).digest().equals(digest(statement));
                    run(scripts, script, position - 1, statement, interrupted);
                }
            }
        }
        events.record(new HomeEvent.DdlRun(script.name()));
    }

    /** Runs an edited CREATE TABLE again, if its table holds nothing. The ledger learns of it last, so a crash repeats it. */
    private void redefine(ScriptSession scripts, Pending pending, int position) {
        Statement statement = pending.lasting().get(position);
        Matcher creation = CREATES_TABLE.matcher(statement.text());
        String table = creation.lookingAt() ? creation.group(1) : "";
        Set<String> name = TableUsage.of(List.of(statement.text())).changed();
        boolean isUsedByOthers = files().stream()
                .map(this::read)
                .flatMap(script -> script.lasting().stream().limit(script.finished()))
                .anyMatch(other -> !other.equals(statement)
                        && TableUsage.of(List.of(other.text())).mentionsAny(name));
        if (isUsedByOthers || !new EmptyTableDropper(scripts.session(), hive.warehouse()).dropIfEmpty(table)) {
            throw DaybookException.usage(statement.where() + "this statement changed after it ran, and its table "
                    + (isUsedByOthers ? "is named by other DDL that has run. " : "holds data. ") + PUT_BACK);
        }
        ledger.tablesChanged();
        scripts.session().execute(scripts.localised(statement));
        CrashPoint.DDL_RUN.reached();
        WarehouseChangeDetector.noteFingerprint(ledger, scripts.session(), table);
        ledger.catalog().apply(pending.script().name(), position, new TableHistory.Applied(digest(statement), true));
    }

    private void run(ScriptSession scripts, Script script, int position, Statement statement, boolean interrupted) {
        refuseToDestroy(scripts.session(), statement);
        if (interrupted && ADDS_ROWS.matcher(statement.text()).matches()) {
            throw DaybookException.usage(statement.where()
                    + "Daybook was stopped during this statement, and running it again could add its rows twice."
                    + " Look with daybook hql, then remove the statement or make it an INSERT OVERWRITE.");
        }
        ledger.transaction(() -> {
            ledger.catalog().apply(script.name(), position, new TableHistory.Applied(digest(statement), false));
            ledger.tablesChanged();
        });
        try {
            scripts.session().execute(scripts.localised(statement));
        } catch (DaybookException problem) {
            if (problem.isTransient()) {
                throw problem;
            }
            if (!interrupted || !DONE_BEFORE.matcher(problem.getMessage()).find()) {
                ledger.catalog().unapply(script.name(), position);
                throw problem;
            }
        }
        CrashPoint.DDL_RUN.reached();
        Matcher creation = CREATES_TABLE.matcher(statement.text());
        if (creation.lookingAt()) {
            WarehouseChangeDetector.noteFingerprint(ledger, scripts.session(), creation.group(1));
        }
        ledger.catalog().apply(script.name(), position, new TableHistory.Applied(digest(statement), true));
    }

    private static void refuseToDestroy(HiveSession session, Statement statement) {
        Matcher drop = DESTRUCTIVE.matcher(statement.text());
        if (drop.matches()
                && new HiveCatalog(session)
                        .unlessAbsent("DESCRIBE " + (drop.group(1).equalsIgnoreCase("table") ? "" : "DATABASE ")
                                + drop.group(2))
                        .isPresent()) {
            throw DaybookException.usage(statement.where() + "this would destroy " + drop.group(2)
                    + ", which exists. To keep it, remove the statement and write CREATE ... IF NOT EXISTS."
                    + " To destroy it, run the statement yourself with daybook hql.");
        }
    }

    private static String digest(Statement statement) {
        return DigestUtils.sha256Hex(StringUtils.normalizeSpace(statement.text()));
    }
}
