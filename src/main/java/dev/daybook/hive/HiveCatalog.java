package dev.daybook.hive;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Maps;
import dev.daybook.base.DaybookException;
import dev.daybook.config.Column;
import dev.daybook.config.TableName;
import dev.daybook.hql.Quoting;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.common.FileUtils;

/**
 * Runs the statements that describe tables and change where their partitions point. An empty map of partition values
 * addresses the whole table.
 */
public final class HiveCatalog {
    private static final Pattern ABSENT = Pattern.compile("(?i)(table|partition) not found|database does not exist");

    private static final Pattern UP_TO_QUERY =
            Pattern.compile("(?s)CREATE (?:MATERIALIZED )?VIEW (?:" + Quoting.QUOTED + "|[^'\"`])*?\\sAS\\s");

    /** What SHOW TABLE EXTENDED says of the files. Milliseconds are left out, because a backup does not keep them. */
    private static final Pattern FILE_FACT =
            Pattern.compile("(location|totalNumberFiles|totalFileSize):.*|lastUpdateTime:\\d+(?=\\d{3})");

    /** Up to this many partitions are asked for one by one, so that the cost does not grow with the table. */
    private static final int FEW = 3;

    private final HiveSession session;

    public HiveCatalog(HiveSession session) {
        this.session = session;
    }

    public Optional<TableDescription> describe(TableName table) {
        return describe(table, Map.of());
    }

    public Optional<TableDescription> describe(TableName table, Map<String, String> values) {
        return inspect(table, values).map(TableSnapshot::table);
    }

    public Optional<TableSnapshot> inspect(TableName table, Map<String, String> values) {
        return unlessAbsent("DESCRIBE FORMATTED " + table.hql() + clause(values))
                .map(rows -> TableSnapshot.parse(table, rows));
    }

    /** A view's query as Hive stores it, with each table's database spelled out. The name is written as in HQL. */
    public String queryOfView(String name) {
        String definition = session.list("SHOW CREATE TABLE " + name).stream()
                .map(row -> row.get(0))
                .collect(joining("\n"));
        return UP_TO_QUERY.matcher(definition).replaceFirst("");
    }

    /**
     * A text that changes whenever the files of these partitions do. The server lists the files, so this needs no
     * access to its storage.
     */
    public String fingerprintOfFiles(TableDescription table, Map<String, String> values) {
        TableName name = table.name();
        List<Map<String, String>> partitions =
                values.size() == table.partitionColumns().size() ? List.of(values) : partitions(name, values);
        // Given a partition, Hive looks for the table in the current database, whichever one the statement names.
        String current = session.list("SELECT current_database()").get(0).get(0);
        session.execute("USE " + Quoting.identifier(name.database()));
        try {
            return DigestUtils.sha256Hex(partitions.stream()
                    .flatMap(partition -> unlessAbsent(
                            "SHOW TABLE EXTENDED LIKE " + Quoting.identifier(name.name()) + clause(partition))
                            .orElse(List.of())
                            .stream())
                    .map(row -> FILE_FACT.matcher(row.get(0)))
                    .filter(Matcher::lookingAt)
                    .map(Matcher::group)
                    .collect(joining("\n")));
        } finally {
            session.execute("USE " + Quoting.identifier(current));
        }
    }

    /** Without CASCADE, a partition that is written again would still read the new columns as NULL. */
    public void addColumns(TableDescription table, List<Column> columns) {
        session.execute("ALTER TABLE " + table.name().hql() + " ADD COLUMNS ("
                + columns.stream()
                        .map(column -> Quoting.identifier(column.name()) + " " + column.type())
                        .collect(joining(", "))
                + (table.isPartitioned() ? ") CASCADE" : ")"));
        if (describe(table.name())
                .filter(altered -> altered.columns().containsAll(columns))
                .isEmpty()) {
            throw DaybookException.usage(table.name() + " takes its columns from a schema of its own. Add "
                    + columns.stream().map(Column::name).collect(joining(", ")) + " to that schema.");
        }
    }

    public boolean hasRows(TableName table, Map<String, String> values) {
        return !session.list("SELECT 1 FROM " + table.hql() + where(values) + " LIMIT 1")
                .isEmpty();
    }

    /** The tables that Hive's compiler finds a query to read, through all its views. */
    public Set<TableName> tablesReadBy(String query) {
        String answer = session.list("EXPLAIN DEPENDENCY " + query).stream()
                .map(row -> row.get(0))
                .collect(joining());
        try {
            return new ObjectMapper()
                    .readTree(answer)
                    .path("input_tables")
                    .valueStream()
                    .filter(table -> !table.path("tabletype").asText().equals("VIRTUAL_VIEW"))
                    .map(table -> table.path("tablename").asText())
                    .filter(name -> !name.startsWith("_dummy_database@"))
                    .map(name -> new TableName(
                            StringUtils.substringBefore(name, "@"), StringUtils.substringAfter(name, "@")))
                    .collect(toSet());
        } catch (JsonProcessingException e) {
            throw new DaybookException(
                    DaybookException.Kind.FAILED, "Hive's list of the tables that it reads could not be read.", e);
        }
    }

    /** Empty if the statement names something that does not exist. */
    public Optional<List<List<String>>> unlessAbsent(String hql) {
        try {
            return Optional.of(session.list(hql));
        } catch (DaybookException problem) {
            if (!problem.isTransient() && ABSENT.matcher(problem.getMessage()).find()) {
                return Optional.empty();
            }
            throw problem;
        }
    }

    public List<Map<String, String>> partitions(TableName table) {
        return partitions(table, Map.of());
    }

    private List<Map<String, String>> partitions(TableName table, Map<String, String> values) {
        return unlessAbsent("SHOW PARTITIONS " + table.hql() + clause(values)).orElse(List.of()).stream()
                .map(row -> valuesIn(row.get(0)))
                .toList();
    }

    private static Map<String, String> valuesIn(String partitionName) {
        return Stream.of(partitionName.split("/"))
                .collect(toMap(
                        pair -> FileUtils.unescapePathName(StringUtils.substringBefore(pair, "=")),
                        pair -> FileUtils.unescapePathName(StringUtils.substringAfter(pair, "="))));
    }

    /**
     * Returns the wanted partitions that exist. All must name the same columns, which may be a subset of the table's.
     */
    public Set<Map<String, String>> existing(TableName table, Collection<Map<String, String>> wanted) {
        if (wanted.size() <= FEW) {
            return wanted.stream()
                    .filter(values ->
                            values.isEmpty() || !partitions(table, values).isEmpty())
                    .collect(toSet());
        }
        Set<String> columns = wanted.iterator().next().keySet();
        if (columns.isEmpty()) {
            return Set.copyOf(wanted);
        }
        return partitions(table).stream()
                .map(values -> Map.copyOf(Maps.filterKeys(values, columns::contains)))
                .filter(Set.copyOf(wanted)::contains)
                .collect(toSet());
    }

    /** Adds all the partitions in one metastore transaction. */
    public void add(TableName table, Map<Map<String, String>, String> locations) {
        if (!locations.isEmpty()) {
            session.execute("ALTER TABLE " + table.hql() + " ADD"
                    + locations.entrySet().stream()
                            .map(partition ->
                                    clause(partition.getKey()) + " LOCATION " + Quoting.literal(partition.getValue()))
                            .collect(joining()));
        }
    }

    /** Adds a partition in its default folder. Returns false if Hive refuses, as it does unless every column has a value. */
    public boolean tryAdd(TableName table, Map<String, String> values) {
        try {
            session.execute("ALTER TABLE " + table.hql() + " ADD IF NOT EXISTS" + clause(values));
            return true;
        } catch (DaybookException refusal) {
            if (refusal.isTransient()) {
                throw refusal;
            }
            return false;
        }
    }

    /**
     * Invalidates the statistics. Call it before replacing rows, or Hive would keep answering queries from the old
     * statistics. Setting any statistic by hand makes Hive treat all as inaccurate, including those of columns.
     */
    public void forgetStatistics(TableSnapshot described, Map<String, String> values) {
        if (described.hasStatistics()) {
            String unknown = Quoting.literal(TableSnapshot.UNKNOWN);
            session.execute("ALTER TABLE " + described.table().name().hql() + clause(values)
                    + " UPDATE STATISTICS SET ('numRows' = " + unknown + ", 'rawDataSize' = " + unknown + ")");
        }
    }

    /** Whether SET LOCATION accepts this location. Hive refuses one with a space there, but not in ADD PARTITION. */
    public static boolean canSetLocation(String location) {
        return !location.isEmpty() && !location.contains(" ");
    }

    public void setLocation(TableName table, Map<String, String> values, String location) {
        session.execute("ALTER TABLE " + table.hql() + clause(values) + " SET LOCATION " + Quoting.literal(location));
    }

    /** Points a partition at the same rows in another folder. Returns false if that would change how it is read. */
    public boolean relocate(
            TableDescription table, TableDescription partition, Map<String, String> values, String location) {
        if (canSetLocation(location)) {
            setLocation(table.name(), values, location);
            return true;
        }
        if (!partition.readsLike(table)) {
            return false;
        }
        detach(table, values);
        add(table.name(), Map.of(values, location));
        return true;
    }

    /** Drops a partition but keeps its files, even if the table is set to purge data on a drop. */
    public void detach(TableDescription table, Map<String, String> values) {
        if (!table.isTransactional()) {
            setLocation(table.name(), values, table.location().replace(" ", "%20") + "/_none");
        }
        session.execute("ALTER TABLE " + table.name().hql() + " DROP IF EXISTS" + clause(values));
    }

    public void truncate(TableName table, Map<String, String> values) {
        session.execute("TRUNCATE TABLE " + table.hql() + clause(values) + " FORCE");
    }

    /** Most tables take no DELETE, and are overwritten with their other rows. The values must then name their partition. */
    public void deleteRows(TableDescription table, Map<String, String> values) {
        String name = table.name().hql();
        boolean isInsertOnly = table.parameter("transactional_properties")
                .filter("insert_only"::equalsIgnoreCase)
                .isPresent();
        if ((table.isTransactional() && !isInsertOnly)
                || table.parameter("storage_handler").isPresent()) {
            session.execute("DELETE FROM " + name + where(values));
            return;
        }
        Map<String, String> partition = Maps.filterKeys(
                values,
                key -> table.partitionColumns().stream()
                        .anyMatch(column -> column.name().equals(key)));
        session.execute("INSERT OVERWRITE TABLE " + name + clause(partition) + " SELECT "
                + table.columns().stream()
                        .map(column -> Quoting.identifier(column.name()))
                        .collect(joining(", "))
                + " FROM " + name + (partition.isEmpty() ? " WHERE" : where(partition) + " AND")
                + " NOT coalesce(" + equalities(values, " AND ") + ", false)");
    }

    public static String clause(Map<String, String> values) {
        return values.isEmpty() ? "" : " PARTITION (" + equalities(values, ", ") + ")";
    }

    public static String where(Map<String, String> values) {
        return values.isEmpty() ? "" : " WHERE " + equalities(values, " AND ");
    }

    private static String equalities(Map<String, String> values, String separator) {
        return values.entrySet().stream()
                .map(value -> Quoting.identifier(value.getKey()) + " = " + Quoting.literal(value.getValue()))
                .collect(joining(separator));
    }
}
