package dev.daybook.config;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a column's values are written, as far as its feed says. What it does not say is null.
 *
 * @param times the ways to write a date or time; empty for the usual ones
 * @param zone the time zone to which a time with an offset is converted
 * @param zoneNames the offsets of zone abbreviations, in upper case
 * @param yearsFrom the first of the hundred years in which two-digit years lie
 * @param negative which of the marks CR and DR makes an amount negative
 */
public record ValueFormat(
        List<TimeFormat> times,
        ZoneId zone,
        Map<String, ZoneOffset> zoneNames,
        @Nullable Integer yearsFrom,
        @Nullable Boolean dayFirst,
        @Nullable Character decimal,
        @Nullable Percent percent,
        @Nullable Entry negative) {
    static final List<String> KEYS =
            List.of("format", "zone", "zoneNames", "yearsFrom", "dayFirst", "decimal", "negative");

    public static final ValueFormat NONE =
            new ValueFormat(List.of(), ZoneOffset.UTC, Map.of(), null, null, null, null, null);

    private static final Map<String, Percent> PERCENT =
            Map.of("percent", Percent.FRACTION, "percent-points", Percent.POINTS);

    /** Whether 5% is 0.05 or 5. */
    public enum Percent {
        FRACTION,
        POINTS
    }

    /** The marks of a credit and a debit. */
    public enum Entry {
        CR,
        DR
    }

    static ValueFormat read(YamlNode yaml) {
        Optional<Percent> percent =
                yaml.get("format").filter(YamlNode::isScalar).map(format -> PERCENT.get(format.text()));
        Map<String, ZoneOffset> zoneNames = new HashMap<>();
        yaml.get("zoneNames")
                .ifPresent(names -> names.entries()
                        .forEach((name, offset) ->
                                zoneNames.put(name.toUpperCase(Locale.ROOT), offset.as(ZoneOffset::of))));
        return new ValueFormat(
                percent.isPresent() ? List.of() : yaml.list("format", TimeFormat::parse),
                yaml.value("zone", ZoneId::of).orElse(ZoneOffset.UTC),
                zoneNames,
                yaml.value("yearsFrom", ValueFormat::firstYear).orElse(null),
                yaml.get("dayFirst").map(given -> yaml.flag("dayFirst", true)).orElse(null),
                yaml.value("decimal", CsvFormat::decimalMark).orElse(null),
                percent.orElse(null),
                yaml.choice("negative", List.of(Entry.values())).orElse(null));
    }

    private static int firstYear(String text) {
        if (!text.matches("[12]\\d{3}")) {
            throw new IllegalArgumentException("write a year, such as 1950 for the years 1950 to 2049");
        }
        return Integer.parseInt(text);
    }

    public boolean isForNumbers() {
        return decimal != null || percent != null || negative != null;
    }
}
