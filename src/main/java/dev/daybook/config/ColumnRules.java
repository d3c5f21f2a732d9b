package dev.daybook.config;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a feed says about one column.
 *
 * @param where the file and line of these rules, as a prefix for messages
 * @param nulls the texts that mean NULL; null to use the feed's
 * @param allowed the values of {@code enum}; empty if any value is allowed
 */
public record ColumnRules(
        String where,
        List<String> aliases,
        Absence absence,
        boolean notNull,
        @Nullable List<String> nulls,
        ValueFormat format,
        @Nullable String minimum,
        @Nullable String maximum,
        @Nullable Pattern pattern,
        List<String> allowed,
        boolean matchesDate,
        @Nullable Reference references) {
    static final List<String> KEYS = Stream.concat(
                    ValueFormat.KEYS.stream(),
                    Stream.of(
                            "aliases",
                            "mayBeAbsent",
                            "notNull",
                            "nulls",
                            "minimum",
                            "maximum",
                            "pattern",
                            "enum",
                            "matchesDate",
                            "references"))
            .toList();

    public static final ColumnRules NONE = new ColumnRules(
            "", List.of(), Absence.NEVER, false, null, ValueFormat.NONE, null, null, null, List.of(), false, null);

    /** Where the column may be missing. */
    public enum Absence {
        NEVER,
        HEADER,
        HEADER_OR_ROW_END
    }

    public record Reference(String feed, String column) {
        static Reference parse(String text) {
            String[] parts = text.split("\\.", 2);
            if (parts.length != 2) {
                throw new IllegalArgumentException("write it as FEED.COLUMN");
            }
            return new Reference(parts[0], parts[1].toLowerCase(Locale.ROOT));
        }

        @Override
        public String toString() {
            return feed + "." + column;
        }
    }

    static ColumnRules read(YamlNode yaml) {
        yaml.allowing(KEYS);
        return new ColumnRules(
                yaml.error("").getMessage(),
                yaml.list("aliases", alias -> alias),
                absence(yaml),
                yaml.flag("notNull", false),
                yaml.get("nulls").isPresent() ? yaml.list("nulls", text -> text) : null,
                ValueFormat.read(yaml),
                yaml.text("minimum").orElse(null),
                yaml.text("maximum").orElse(null),
                yaml.value("pattern", Pattern::compile).orElse(null),
                yaml.list("enum", value -> value),
                yaml.flag("matchesDate", false),
                yaml.value("references", Reference::parse).orElse(null));
    }

    private static Absence absence(YamlNode yaml) {
        if (yaml.text("mayBeAbsent").filter("header"::equalsIgnoreCase).isPresent()) {
            return Absence.HEADER;
        }
        return yaml.flag("mayBeAbsent", false) ? Absence.HEADER_OR_ROW_END : Absence.NEVER;
    }

    public boolean mayBeAbsent() {
        return absence != Absence.NEVER;
    }

    /** For a column that was added under this heading, which earlier files lack. */
    ColumnRules addedAs(String heading) {
        return new ColumnRules(
                where,
                Stream.concat(aliases.stream(), Stream.of(heading)).toList(),
                mayBeAbsent() ? absence : Absence.HEADER,
                notNull,
                nulls,
                format,
                minimum,
                maximum,
                pattern,
                allowed,
                matchesDate,
                references);
    }
}
