package dev.daybook.validate.types;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.daybook.validate.types.FormatEvidence.Interpretation;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads the spellings of a date or time that need no format. */
final class UsualTimeReader {
    private static final int LONGEST = 80;
    private static final String MONTH = "(?<month>\\p{L}[\\p{L}\\p{M}]{2,})";
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})([-/.])(\\d\\d?)\\2(\\d\\d?)");
    private static final Pattern COMPACT = Pattern.compile("((?:19|20)\\d\\d)()(\\d\\d)(\\d\\d)");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/.])(\\d\\d?)\\2(\\d{4})");
    private static final Pattern DAY_AND_NAME =
            Pattern.compile("(?i)(?<day>\\d\\d?)(?:st|nd|rd|th|er|\\.)?(?: de |[-/ ])?" + MONTH
                    + "[.,]?(?: de |[-/ ])?(?<year>\\d{4})");
    private static final Pattern NAME_AND_DAY =
            Pattern.compile("(?i)" + MONTH + "\\.?[-/ ](?<day>\\d\\d?)(?:st|nd|rd|th)?,?[-/ ](?<year>\\d{4})");
    private static final Pattern TIME = Pattern.compile(
            "(?i)(?:T|,? +)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d+?)0*)?)?[ \u202F]?([ap]m)? ?(?:(Z|[+-]\\d\\d(?::?\\d\\d)?)|([a-z]{3,4}))?$");
    private static final Pattern SHORT_YEAR = Pattern.compile("\\d\\d?([-/. ])(\\d\\d?|\\p{L}+)\\1\\d\\d");

    private final CellSyntax syntax;
    private final ZoneNames zones;

    UsualTimeReader(CellSyntax syntax, ZoneNames zones) {
        this.syntax = syntax;
        this.zones = zones;
    }

    TimeResult read(String written) {
        if (written.length() > LONGEST) {
            return TimeResult.UNFIT;
        }
        Matcher time = TIME.matcher(written);
        boolean timed = time.find();
        TimeResult date = dateOf(timed ? written.substring(0, time.start()) : written, written);
        return timed && date instanceof TimeResult.Time day ? atTime(day.local(), time) : date;
    }

    private TimeResult atTime(LocalDateTime midnight, Matcher time) {
        String fraction = requireNonNullElse(time.group(4), "");
        if (fraction.length() > 9) {
            return new TimeResult.Invalid("has more decimals than the nine that TIMESTAMP holds");
        }
        int hour = number(time, 1);
        if (time.group(5) != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12
                    + (time.group(5).equalsIgnoreCase("pm") ? 12 : 0);
        }
        LocalTime ofDay = LocalTime.of(
                hour == 24 ? 0 : hour,
                number(time, 2),
                number(time, 3),
                Integer.parseInt(StringUtils.rightPad(fraction, 9, '0')));
        if (hour == 24 && !ofDay.equals(LocalTime.MIDNIGHT)) {
            return TimeResult.IMPOSSIBLE;
        }
        ZoneOffset offset =
                time.group(6) == null ? null : ZoneOffset.of(time.group(6).toUpperCase(Locale.ROOT));
        if (time.group(7) != null) {
            offset = zones.offsetOf(time.group(7)).orElse(null);
            if (offset == null) {
                return zones.unknown(time.group(7));
            }
        }
        return new TimeResult.Time(hour == 24 ? midnight.plusDays(1) : midnight.with(ofDay), offset, hour == 24);
    }

    private TimeResult dateOf(String day, String written) {
        for (Pattern pattern : List.of(YEAR_FIRST, COMPACT)) {
            Matcher found = pattern.matcher(day);
            if (found.matches()) {
                return midnight(number(found, 1), number(found, 3), number(found, 4));
            }
        }
        Matcher yearLast = YEAR_LAST.matcher(day);
        if (yearLast.matches()) {
            return inEitherOrder(number(yearLast, 1), number(yearLast, 3), number(yearLast, 4), written.toCharArray());
        }
        for (Pattern pattern : List.of(DAY_AND_NAME, NAME_AND_DAY)) {
            Matcher found = pattern.matcher(day);
            if (found.matches()) {
                return MonthNames.of(syntax.locale())
                        .find(found.group("month"))
                        .map(month -> midnight(
                                Integer.parseInt(found.group("year")),
                                month.getValue(),
                                Integer.parseInt(found.group("day"))))
                        .orElseGet(() -> new TimeResult.Invalid(
                                "has no month's name in " + syntax.locale().getDisplayLanguage(Locale.ENGLISH)
                                        + "; give the feed its language, as in locale: de"));
            }
        }
        return TimeResult.UNFIT;
    }

    private TimeResult inEitherOrder(int left, int right, int year, char[] written) {
        TimeResult date = left > 12 ? midnight(year, right, left) : midnight(year, left, right);
        if (left > 12 || right > 12) {
            Interpretation order = left > 12 ? Interpretation.FIRST : Interpretation.SECOND;
            return syntax.evidence().shows(order, written, 0, written.length)
                    ? date
                    : new TimeResult.Invalid(
                            "has day and month in the other order than the column; if the sender has changed, "
                                    + syntax.optionFor(order.text(true)));
        }
        return left != right && syntax.evidence().choose(written, 0, written.length) == Interpretation.FIRST
                ? midnight(year, right, left)
                : date;
    }

    private static TimeResult midnight(int year, int month, int day) {
        return new TimeResult.Time(LocalDate.of(year, month, day).atStartOfDay(), null, false);
    }

    /** For a text that no format fits, if its shape shows which would. */
    Optional<String> adviceOn(String written) {
        Matcher shortYear = SHORT_YEAR.matcher(written);
        if (shortYear.lookingAt() && !written.substring(shortYear.end()).matches("\\d.*")) {
            return Optional.of(adviceOnShortYear(shortYear, written.substring(shortYear.end())));
        }
        if (written.matches("\\d{5}([.,]\\d+)?")) {
            return Optional.of("looks like a spreadsheet's serial number for a date; if it counts from 1900, set "
                    + syntax.settingOfFormat("excel-serial"));
        }
        if (written.matches("\\d{9,10}(\\.\\d+)?|\\d{12,13}")) {
            boolean inSeconds = StringUtils.substringBefore(written, ".").length() <= 10;
            return Optional.of(
                    "looks like a count of " + (inSeconds ? "seconds" : "milliseconds") + " since 1970; if it is, set "
                            + syntax.settingOfFormat(inSeconds ? "epoch-seconds" : "epoch-millis"));
        }
        return Optional.empty();
    }

    private String adviceOnShortYear(Matcher date, String rest) {
        String time = rest.isEmpty() ? "" : rest.matches("(?i).*[ap]m") ? " h:mm[:ss] a" : " H:mm[:ss]";
        List<String> orders = StringUtils.isNumeric(date.group(2)) ? List.of("M d yy", "d M yy") : List.of("d MMM yy");
        return "has a two-digit year; "
                + orders.stream()
                        .filter(order -> !order.startsWith("M")
                                || Integer.parseInt(StringUtils.substringBefore(date.group(), date.group(1))) <= 12)
                        .map(order -> "if the " + (order.startsWith("M") ? "month" : "day") + " comes first, set "
                                + syntax.settingOfFormat(order.replace(" ", date.group(1)) + time))
                        .collect(joining(", or "))
                + (syntax.yearsFrom() == null ? "; and " + PatternTimeReader.yearsAdvice(syntax) : "");
    }

    private static int number(Matcher found, int group) {
        return Integer.parseInt(requireNonNullElse(found.group(group), "0"));
    }
}
