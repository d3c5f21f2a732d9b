package dev.daybook.table;

import dev.daybook.hive.HiveCatalog;
import dev.daybook.hive.HiveSession;
import dev.daybook.hive.TableDescription;
import dev.daybook.hive.TableFingerprint;
import dev.daybook.hive.WarehouseFiles;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;

/** Drops a table that holds nothing, so that it can be defined anew. */
final class EmptyTableDropper {
    private final HiveSession session;
    private final WarehouseFiles files;

    EmptyTableDropper(HiveSession session, WarehouseFiles files) {
        this.session = session;
        this.files = files;
    }

    /** Returns whether the table is gone. Its name is written as in a statement of this session. */
    boolean dropIfEmpty(String name) {
        HiveCatalog catalog = new HiveCatalog(session);
        Optional<TableDescription> found =
                TableFingerprint.of(session, name).flatMap(known -> catalog.describe(known.table()));
        if (found.isEmpty()) {
            return true;
        }
        TableDescription table = found.get();
        // Files that no partition names would be deleted with the table too.
        boolean isEmpty = !table.location().isEmpty()
                && table.parameter("storage_handler").isEmpty()
                && (!table.isPartitioned() || catalog.partitions(table.name()).isEmpty())
                && Uncheck.get(() -> files.files(table.location()).isEmpty()
                        && files.subfolders(table.location()).isEmpty());
        if (isEmpty) {
            session.execute("DROP TABLE " + table.name().hql());
        }
        return isEmpty;
    }
}
