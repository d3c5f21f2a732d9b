package dev.daybook.validate.types;

import static java.util.Objects.requireNonNullElse;

import dev.daybook.config.DatePattern;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reads a date or time by one java.time pattern. */
final class PatternTimeReader {
    /** If the century is not known, two-digit years are put here, where no real year lies. It has the leap years of 2000. */
    private static final int UNKNOWN_CENTURY = 10_000;

    private static final DateTimeFormatter LONG_ZONE_NAME = DateTimeFormatter.ofPattern("zzzz", Locale.ENGLISH);

    private final DatePattern pattern;
    private final CellSyntax syntax;
    private final ZoneNames zones;
    private final DateTimeFormatter formatter;
    private final boolean hasMonthName;
    private final boolean hasZoneName;

    PatternTimeReader(DatePattern pattern, CellSyntax syntax, ZoneNames zones) {
        this.pattern = pattern;
        this.syntax = syntax;
        this.zones = zones;
        formatter = pattern.withYearsFrom(requireNonNullElse(syntax.yearsFrom(), UNKNOWN_CENTURY));
        hasMonthName = pattern.has("MMM") || pattern.has("LLL");
        hasZoneName = pattern.has("z");
    }

    TimeResult read(String written) {
        String english = hasMonthName ? MonthNames.of(syntax.locale()).inEnglish(written, pattern) : written;
        String text = hasZoneName ? zones.withOffsets(english) : english;
        ParsePosition position = new ParsePosition(0);
        TemporalAccessor fields = formatter.parseUnresolved(text, position);
        if (fields == null || position.getIndex() < text.length()) {
            return TimeResult.UNFIT;
        }
        boolean isEndOfDay =
                valueOf(fields, ChronoField.HOUR_OF_DAY) == 24 || valueOf(fields, ChronoField.CLOCK_HOUR_OF_DAY) == 24;
        LocalDateTime local = isEndOfDay ? endOfDay(text, fields) : timeOf(formatter.parse(text));
        if (local.getYear() >= UNKNOWN_CENTURY && syntax.yearsFrom() == null) {
            return new TimeResult.Invalid("has a two-digit year; " + yearsAdvice(syntax));
        }
        ZoneId zone = fields.isSupported(ChronoField.OFFSET_SECONDS)
                ? ZoneOffset.from(fields)
                : fields.query(TemporalQueries.zoneId());
        return zone == null || zone.normalized() instanceof ZoneOffset || text.contains(zone.getId())
                ? new TimeResult.Time(local, zone, isEndOfDay)
                : inNamedZone(local.atZone(zone), text, isEndOfDay);
    }

    static String yearsAdvice(CellSyntax syntax) {
        return "for the years 1950 to 2049, set " + syntax.setting("yearsFrom", "1950");
    }

    private static long valueOf(TemporalAccessor fields, ChronoField field) {
        return fields.isSupported(field) ? fields.getLong(field) : 0;
    }

    private static LocalDateTime timeOf(TemporalAccessor parsed) {
        return LocalDate.from(parsed)
                .atTime(requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT));
    }

    /** Senders write 24:30 for half past midnight both of that day and of the next, so only 24:00 is read. */
    private LocalDateTime endOfDay(String text, TemporalAccessor fields) {
        if (Stream.of(ChronoField.MINUTE_OF_HOUR, ChronoField.SECOND_OF_MINUTE, ChronoField.NANO_OF_SECOND)
                .anyMatch(field -> valueOf(fields, field) != 0)) {
            throw new DateTimeException("after 24:00");
        }
        TemporalField[] ofDate =
                Stream.of(ChronoField.values()).filter(ChronoField::isDateBased).toArray(TemporalField[]::new);
        return LocalDate.from(formatter.withResolverFields(ofDate).parse(text))
                .plusDays(1)
                .atStartOfDay();
    }

    /** Java has picked a region for a name. That is trusted only for a long name that the region has at that time. */
    private TimeResult inNamedZone(ZonedDateTime guess, String text, boolean isEndOfDay) {
        return Stream.of(guess, guess.withLaterOffsetAtOverlap())
                .filter(time -> text.contains(LONG_ZONE_NAME.format(time)))
                .<TimeResult>map(time -> new TimeResult.Time(time.toLocalDateTime(), time.getOffset(), isEndOfDay))
                .findFirst()
                .orElseGet(() -> ZoneNames.WORD
                        .matcher(text)
                        .results()
                        .map(MatchResult::group)
                        .filter(word -> StringUtils.isAllUpperCase(word)
                                && MonthNames.of(Locale.ENGLISH).find(word).isEmpty())
                        .reduce((earlier, later) -> later)
                        .map(zones::unknown)
                        .orElse(TimeResult.IMPOSSIBLE));
    }
}
