package dev.daybook.validate.types;

import static java.util.stream.Collectors.joining;

import dev.daybook.config.DatePattern;
import dev.daybook.config.TimeFormat;
import dev.daybook.source.xlsx.ExcelSerial;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a date, with or without a time, in any of its column's formats. The result stays in this object. */
final class TimeReader {
    static final String HAS_TIME = "has a time of day, which DATE cannot hold";
    private static final Pattern COUNT = Pattern.compile("-?\\d{1,15}([.,]\\d{1,20})?");

    private final CellSyntax syntax;
    private final List<TimeFormat> formats;
    private final boolean readsIso;
    private final UsualTimeReader usual;
    private final List<Function<String, TimeResult>> readers;
    private LocalDateTime value = LocalDate.EPOCH.atStartOfDay();

    TimeReader(CellSyntax syntax) {
        this.syntax = syntax;
        formats = syntax.format().times().isEmpty()
                ? List.of(TimeFormat.Named.USUAL)
                : syntax.format().times();
        readsIso = syntax.isTyped() || formats.equals(List.of(TimeFormat.Named.USUAL));
        ZoneNames zones = new ZoneNames(syntax);
        usual = new UsualTimeReader(syntax, zones);
        readers = formats.stream().map(format -> readerOf(format, zones)).toList();
    }

    private Function<String, TimeResult> readerOf(TimeFormat format, ZoneNames zones) {
        return switch (format) {
            case DatePattern pattern -> new PatternTimeReader(pattern, syntax, zones)::read;
            case TimeFormat.Named.USUAL -> usual::read;
            case TimeFormat.Named.EPOCH_SECONDS -> counting(TimeReader::sinceEpoch);
            case TimeFormat.Named.EPOCH_MILLIS -> counting(millis -> sinceEpoch(millis.movePointLeft(3)));
            case TimeFormat.Named.EXCEL_SERIAL ->
                counting(days -> ExcelSerial.timeOf(days, false)
                        .<TimeResult>map(time -> new TimeResult.Time(time, null, false))
                        .orElse(TimeResult.IMPOSSIBLE));
        };
    }

    private static Function<String, TimeResult> counting(Function<BigDecimal, TimeResult> time) {
        return written -> COUNT.matcher(written).matches()
                ? time.apply(new BigDecimal(written.replace(',', '.')))
                : TimeResult.UNFIT;
    }

    private static TimeResult sinceEpoch(BigDecimal seconds) {
        Instant instant = Instant.ofEpochSecond(
                seconds.longValue(),
                seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
        return seconds.stripTrailingZeros().scale() > 9
                ? TimeResult.IMPOSSIBLE
                : new TimeResult.Time(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), ZoneOffset.UTC, false);
    }

    LocalDateTime value() {
        return value;
    }

    /**
     * Parses a date and returns null, or returns why the text is not a date.
     *
     * @param keepsTime whether it is for a TIMESTAMP, whose time is converted to the column's zone if it has an offset
     */
    @Nullable
    String read(char[] text, int start, int end, boolean keepsTime) {
        try {
            String fault = readsIso && readIso(text, start, end)
                    ? null
                    : readByFormats(new String(text, start, end - start), keepsTime);
            return fault == null && (value.getYear() < 1 || value.getYear() > 9999)
                    ? "is outside the years 1 to 9999"
                    : fault;
        } catch (DateTimeException e) {
            return TimeResult.IMPOSSIBLE.cause();
        }
    }

    private boolean readIso(char[] text, int start, int end) {
        String shape = "0000-00-00 00:00:00.000000000";
        int length = end - start;
        if (length != 10 && (length < 19 || length == 20 || length > shape.length())) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            char c = text[start + i];
            if (shape.charAt(i) == '0' ? c < '0' || c > '9' : c != shape.charAt(i) && !(i == 10 && c == 'T')) {
                return false;
            }
        }
        if (length > 10 && text[start + 11] == '2' && text[start + 12] == '4') {
            return false;
        }
        value = LocalDateTime.of(
                digits(text, start, 4, end),
                digits(text, start + 5, 2, end),
                digits(text, start + 8, 2, end),
                digits(text, start + 11, 2, end),
                digits(text, start + 14, 2, end),
                digits(text, start + 17, 2, end),
                digits(text, start + 20, 9, end));
        return true;
    }

    /** Digits past the end count as zeros. */
    private static int digits(char[] text, int start, int count, int end) {
        int number = 0;
        for (int i = start; i < start + count; i++) {
            number = number * 10 + (i < end ? text[i] - '0' : 0);
        }
        return number;
    }

    private @Nullable String readByFormats(String written, boolean keepsTime) {
        Set<LocalDateTime> readings = new HashSet<>();
        String fault = null;
        for (Function<String, TimeResult> reader : readers) {
            switch (attempt(reader, written)) {
                case TimeResult.Time time when time.isEndOfDay() && !keepsTime -> fault = HAS_TIME;
                case TimeResult.Time(LocalDateTime local, ZoneId zone, boolean _) ->
                    readings.add(
                            zone == null || !keepsTime
                                    ? local
                                    : local.atZone(zone)
                                            .withZoneSameInstant(syntax.format().zone())
                                            .toLocalDateTime());
                case TimeResult.Invalid invalid -> fault = invalid.cause();
                case TimeResult.Unfit _ -> {}
            }
        }
        if (readings.size() == 1) {
            value = readings.iterator().next();
            return null;
        }
        String names = formats.stream().map(TimeFormat::text).collect(joining(" or "));
        if (!readings.isEmpty()) {
            return "means different dates in the column's formats, " + names + "; keep one";
        }
        if (fault != null) {
            return fault;
        }
        return formats.contains(TimeFormat.Named.USUAL)
                ? usual.adviceOn(written)
                        .orElse(
                                "is not a date in a known spelling; have it written as yyyy-MM-dd, or add its pattern, as in "
                                        + syntax.settingOfFormat("PATTERN"))
                : "is not in the column's format, " + names;
    }

    private static TimeResult attempt(Function<String, TimeResult> reader, String written) {
        try {
            return reader.apply(written);
        } catch (DateTimeException e) {
            return TimeResult.IMPOSSIBLE;
        }
    }
}
