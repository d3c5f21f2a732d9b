package dev.daybook.ledger;

import com.google.common.collect.Iterators;
import dev.daybook.base.DaybookException;
import dev.daybook.base.DurableFiles;
import dev.daybook.base.ProcessLock;
import dev.daybook.base.Resources;
import dev.daybook.config.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.result.ResultIterator;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteJDBCLoader;

/** One SQLite connection, migrated to the current format and safe to share between threads. */
final class Database implements AutoCloseable {
    static final int FORMAT = 5;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

    private final Handle handle;
    private @Nullable ArchiveCopy copy;

    private Database(Handle handle) {
        this.handle = handle;
    }

    /** Opens a home's ledger. From then on, whatever this connection changes also goes to the copy in the archive. */
    static synchronized Database open(Home home, boolean onlyReads) {
        // SQLite does not wait for others while it first switches a file to WAL.
        ProcessLock opening = ProcessLock.awaitExclusive(home.var().resolve("ledger.lock"));
        try (opening) {
            LedgerFile.requirePresent(home);
            Database database = connect(home.ledger(), onlyReads);
            try {
                database.migrateTo(FORMAT);
                if (onlyReads) {
                    database.update("PRAGMA query_only = true");
                } else {
                    database.keepCopy(new ArchiveCopy(database, home.ledgerCopy(), FORMAT));
                }
                return database;
            } catch (RuntimeException e) {
                database.close();
                throw e;
            }
        }
    }

    /** Read-only transactions take no lock, and all others take the write lock as they begin. */
    static Database connect(Path file, boolean onlyReads) {
        SQLiteConfig settings = new SQLiteConfig();
        settings.setJournalMode(SQLiteConfig.JournalMode.WAL);
        settings.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        settings.setTempStore(SQLiteConfig.TempStore.MEMORY);
        settings.setTransactionMode(
                onlyReads ? SQLiteConfig.TransactionMode.DEFERRED : SQLiteConfig.TransactionMode.IMMEDIATE);
        settings.setBusyTimeout((int) LONGEST_WAIT.toMillis());
        try {
            loadNativeLibrary();
            return new Database(Jdbi.open(settings.createConnection("jdbc:sqlite:" + file.toUri())));
        } catch (IOException | SQLException e) {
            throw failure(e);
        }
    }

    private synchronized void keepCopy(ArchiveCopy archived) {
        transaction(() -> {
            archived.reconcile();
            archived.watch();
            return true;
        });
        copy = archived;
    }

    /** The driver unpacks its library to a temporary file, which a killed process would leave behind. */
    private static void loadNativeLibrary() throws IOException {
        if (System.getProperty("org.sqlite.tmpdir") == null) {
            Path folder = Files.createTempDirectory("daybook");
            System.setProperty("org.sqlite.tmpdir", folder.toString());
            try {
                SQLiteJDBCLoader.initialize();
            } catch (Exception e) {
                throw new IOException("SQLite's library could not be unpacked into " + folder.getParent(), e);
            } finally {
                DurableFiles.deleteTree(folder);
            }
        }
    }

    void migrateTo(int wanted) {
        long found = number("PRAGMA user_version");
        if (Math.max(found, wanted) > FORMAT) {
            throw DaybookException.usage("A newer Daybook wrote this home's ledger (format " + Math.max(found, wanted)
                    + "; this one reads up to " + FORMAT + "). Upgrade Daybook.");
        }
        for (long format = found + 1; format <= wanted; format++) {
            String script = Resources.text("/ledger/" + format + ".sql") + "PRAGMA user_version = " + format + ";";
            transaction(() -> guarded(() -> handle.createScript(script).execute()));
        }
    }

    /** Runs the work in a transaction. A nested transaction joins the outer one. */
    synchronized <T> T transaction(Supplier<T> work) {
        ArchiveCopy archived = handle.isInTransaction() ? null : copy;
        return guarded(() -> handle.inTransaction(same -> {
            T result = work.get();
            if (archived != null) {
                archived.update();
            }
            return result;
        }));
    }

    synchronized int update(String sql, @Nullable Object... values) {
        return transaction(() -> handle.execute(sql, plain(values)));
    }

    synchronized long insert(String sql, @Nullable Object... values) {
        return transaction(() -> {
            update(sql, values);
            return number("SELECT last_insert_rowid()");
        });
    }

    synchronized <T> List<T> list(RowMapper<T> mapper, String sql, @Nullable Object... values) {
        return guarded(() -> handle.select(sql, plain(values)).map(mapper).list());
    }

    <T> Optional<T> first(RowMapper<T> mapper, String sql, @Nullable Object... values) {
        return list(mapper, sql, values).stream().findFirst();
    }

    /** Returns a query's single number, or 0 if there is no row or the value is NULL. */
    long number(String sql, @Nullable Object... values) {
        return first((row, context) -> row.getLong(1), sql, values).orElse(0L);
    }

    List<String> texts(String sql, @Nullable Object... values) {
        return list((row, context) -> row.getString(1), sql, values);
    }

    /** Hands over a query's first column, some rows at a time. */
    synchronized void inChunks(String sql, int size, IOConsumer<List<String>> reader) throws IOException {
        try (ResultIterator<String> rows =
                handle.select(sql).mapTo(String.class).iterator()) {
            for (Iterator<List<String>> chunks = Iterators.partition(rows, size); chunks.hasNext(); ) {
                reader.accept(chunks.next());
            }
        }
    }

    List<String> columnsOf(String table) {
        return texts("SELECT name FROM pragma_table_info(?) ORDER BY cid", table);
    }

    List<String> keyOf(String table) {
        return texts("SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", table);
    }

    List<LocalDate> days(String sql, @Nullable Object... values) {
        return texts(sql, values).stream().map(LocalDate::parse).toList();
    }

    /** Dates are stored as ISO text, and instants as epoch milliseconds. */
    private static @Nullable Object[] plain(@Nullable Object[] values) {
        @Nullable Object[] plain = values.clone();
        for (int i = 0; i < plain.length; i++) {
            if (plain[i] instanceof Instant instant) {
                plain[i] = instant.toEpochMilli();
            } else if (plain[i] instanceof LocalDate day) {
                plain[i] = day.getYear() > 9999 ? "9999-12-31" : day.toString();
            }
        }
        return plain;
    }

    private static <T> T guarded(Supplier<T> work) {
        try {
            return work.get();
        } catch (JdbiException e) {
            throw failure(e);
        }
    }

    private static RuntimeException failure(Exception e) {
        SQLiteException sqlite = ExceptionUtils.throwableOfType(e, SQLiteException.class);
        int code = sqlite == null ? 0 : sqlite.getResultCode().code & 0xFF;
        if (code == SQLiteErrorCode.SQLITE_ERROR.code || code == SQLiteErrorCode.SQLITE_CONSTRAINT.code) {
            return new IllegalStateException(e);
        }
        return code == SQLiteErrorCode.SQLITE_CORRUPT.code || code == SQLiteErrorCode.SQLITE_NOTADB.code
                ? LedgerFile.lost("is damaged")
                : DaybookException.storage(e);
    }

    @Override
    public synchronized void close() {
        handle.close();
    }
}
