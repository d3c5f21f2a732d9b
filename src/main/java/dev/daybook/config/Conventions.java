package dev.daybook.config;

import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/**
 * How a file is written, where its sender had a choice: its encoding and separator, how it ends, and for each column
 * the decimal mark, the currency and the order of day and month.
 */
public record Conventions(Map<Key, String> values) {
    public static final Conventions NONE = new Conventions(Map.of());

    /** The ledger stores these names. */
    public enum Aspect {
        /** A column's decimal mark or date order, as one of {@link #READINGS}. */
        READING,
        CURRENCY,
        DELIMITER,
        /** How many separators follow the last field of a row. */
        TRAILING_SEPARATORS,
        /** How many files up to this one had a line end after their last line, or -1 if one had none. */
        FINAL_LINE_END,
        ENCODING,
        /** The suspicions against the file that the user has overruled. */
        FORCED
    }

    public static final List<String> READINGS = List.of("decimal-point", "decimal-comma", "day-first", "month-first");

    /** The column is empty for an aspect of the whole file. */
    public record Key(Aspect aspect, String column) {}

    public Optional<String> get(Aspect aspect) {
        return get(aspect, "");
    }

    public Optional<String> get(Aspect aspect, String column) {
        return Optional.ofNullable(values.get(new Key(aspect, column)));
    }

    public Conventions with(Aspect aspect, String value) {
        return new Conventions(Map.of(new Key(aspect, ""), value)).over(this);
    }

    /** These, and of the others those on which these are silent. */
    public Conventions over(Conventions others) {
        Map<Key, String> all = new HashMap<>(others.values);
        all.putAll(values);
        return new Conventions(all);
    }

    /** Leaves out the readings and currencies that differ between two other files. */
    public Conventions withoutChanges(Conventions before, Conventions after) {
        Set<Key> changed =
                Maps.difference(before.values, after.values).entriesDiffering().keySet();
        return new Conventions(
                Map.copyOf(Maps.filterKeys(values, key -> key.column().isEmpty() || !changed.contains(key))));
    }

    /** What a later file takes over. An encoding or a force stays with its own delivery. */
    public Conventions inheritable() {
        return new Conventions(Map.copyOf(
                Maps.filterKeys(values, key -> key.aspect() != Aspect.ENCODING && key.aspect() != Aspect.FORCED)));
    }

    /** Each key is written as ASPECT:COLUMN. */
    public Map<String, String> toText() {
        Map<String, String> text = new TreeMap<>();
        values.forEach((key, value) -> text.put(key.aspect() + ":" + key.column(), value));
        return text;
    }

    public static Conventions fromText(Map<String, String> text) {
        Map<Key, String> values = new HashMap<>();
        text.forEach((key, value) -> values.put(
                new Key(Aspect.valueOf(StringUtils.substringBefore(key, ":")), StringUtils.substringAfter(key, ":")),
                value));
        return new Conventions(values);
    }
}
