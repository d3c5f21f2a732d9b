package dev.daybook.config;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The contents of one routes/NAME.feed.yaml.
 *
 * @param naming null if the table is loaded outside Daybook
 * @param partitioning null to use the table's only partition column
 */
public record Feed(
        String name,
        String source,
        @Nullable FileNameSpec naming,
        TableName table,
        @Nullable Partitioning partitioning,
        CsvFormat format,
        Map<String, ColumnRules> columns,
        List<String> key,
        Tolerance maxBadRows,
        boolean allowEmpty,
        boolean allowRepeats,
        @Nullable Schedule expect) {
    static final List<String> KEYS = Stream.of(
                    FileNameSpec.KEYS,
                    CsvFormat.KEYS,
                    List.of(
                            "table",
                            "partition",
                            "columns",
                            "key",
                            "maxBadRows",
                            "allowEmpty",
                            "allowRepeats",
                            "expect"))
            .flatMap(List::stream)
            .toList();

    /** A number of rows, or a percentage of the rows read. */
    public record Tolerance(BigDecimal amount, boolean percent) {
        static Tolerance parse(String text) {
            if (!text.matches("\\d+|\\d+(\\.\\d+)? ?%")) {
                throw new IllegalArgumentException("write a count such as 10, or a share such as 1%");
            }
            return new Tolerance(new BigDecimal(text.replaceAll("[ %]", "")), text.endsWith("%"));
        }

        public boolean allows(long badRows, long rowsRead) {
            return BigDecimal.valueOf(badRows)
                            .compareTo(percent ? amount.multiply(BigDecimal.valueOf(rowsRead, 2)) : amount)
                    <= 0;
        }

        @Override
        public String toString() {
            return amount + (percent ? "%" : "");
        }
    }

    /** A feed from its YAML text, with no variables in its table's name. */
    public static Feed parse(String name, String text) {
        return read(name, YamlNode.parse(text, "routes/" + name + ".feed.yaml"), TableName::parse);
    }

    static Feed read(String name, YamlNode yaml, Function<String, TableName> tables) {
        yaml.allowing(KEYS);
        FileNameSpec naming =
                yaml.get("file").map(file -> FileNameSpec.read(yaml)).orElse(null);
        if (naming == null) {
            yaml.entries().forEach((key, value) -> {
                if (!List.of("table", "partition", "expect").contains(key)) {
                    throw value.error(
                            key + " needs the key file. A feed without one only watches a table that others load.");
                }
            });
        }
        Partitioning partitioning =
                yaml.get("partition").map(Partitioning::read).orElse(null);
        boolean monthly =
                naming != null && naming.file().hasDate() && !naming.file().tellsDaysApart();
        if (partitioning != null && naming != null && !monthly && !partitioning.tellsDaysApart()) {
            throw yaml.require("partition")
                    .error("two dates would share a partition. Put the day in its date pattern.");
        }
        Map<String, ColumnRules> columns = new LinkedHashMap<>();
        yaml.get("columns")
                .ifPresent(all -> all.entries()
                        .forEach((column, rules) ->
                                columns.put(column.toLowerCase(Locale.ROOT), ColumnRules.read(rules))));
        return new Feed(
                name,
                yaml.file(),
                naming,
                yaml.require("table").as(tables),
                partitioning,
                CsvFormat.read(yaml),
                columns,
                yaml.list("key", column -> column.toLowerCase(Locale.ROOT)),
                yaml.value("maxBadRows", Tolerance::parse).orElse(new Tolerance(BigDecimal.ZERO, false)),
                yaml.flag("allowEmpty", false),
                yaml.flag("allowRepeats", false),
                yaml.get("expect").map(Schedule::read).orElse(null));
    }

    public ColumnRules rules(String column) {
        return columns.getOrDefault(column, ColumnRules.NONE);
    }

    public Map<String, List<String>> parts() {
        return naming == null ? Map.of() : naming.parts();
    }

    public Set<String> referencedFeeds() {
        return columns.values().stream()
                .map(ColumnRules::references)
                .filter(Objects::nonNull)
                .map(ColumnRules.Reference::feed)
                .collect(toCollection(TreeSet::new));
    }

    /** The texts that mean NULL in a column. */
    public List<String> nulls(String column) {
        return requireNonNullElse(rules(column).nulls(), format.nulls());
    }

    /** This feed, with rules for the columns that were added to its table. The map gives each one's heading. */
    public Feed withAddedColumns(Map<String, String> headings) {
        Map<String, ColumnRules> all = new LinkedHashMap<>(columns);
        headings.forEach((column, heading) -> all.put(column, rules(column).addedAs(heading)));
        return new Feed(
                name,
                source,
                naming,
                table,
                partitioning,
                format,
                all,
                key,
                maxBadRows,
                allowEmpty,
                allowRepeats,
                expect);
    }
}
