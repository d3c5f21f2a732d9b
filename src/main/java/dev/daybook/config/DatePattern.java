package dev.daybook.config;

import static java.util.stream.Collectors.joining;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A java.time pattern that reads strictly, in English and in any letter case. */
public record DatePattern(String text, DateTimeFormatter formatter) implements TimeFormat {
    private static final Pattern TOKEN = Pattern.compile("(?:'[^']*')+|p*([a-zA-Z])\\1*|.", Pattern.DOTALL);
    private static final Locale ENGLISH_WITH_ISO_WEEKS = Locale.UK;
    public static final DatePattern ISO = of("yyyy-MM-dd");

    public static DatePattern of(String text) {
        String letters = letters(text);
        if ((letters.contains("Y") && !letters.contains("w"))
                || (letters.contains("D") && letters.contains("M"))
                || (letters.contains("m") && letters.contains("d") && !letters.matches(".*[ML].*"))) {
            throw new IllegalArgumentException("in a date pattern the year is yyyy, the month MM and the day dd");
        }
        if (letters.contains("h") && !letters.contains("a")) {
            throw new IllegalArgumentException("in a date pattern the hour is HH, or hh together with a for AM and PM");
        }
        return new DatePattern(text, compile(text, DatePattern::appendWholeYear));
    }

    /** Strict parsing takes y as the year of an era, and would fail because files do not name an era. */
    private static void appendWholeYear(DateTimeFormatterBuilder builder, String token) {
        builder.appendPattern(token.replace('y', 'u'));
    }

    /** A formatter that puts two-digit years in the hundred years from the given one. */
    public DateTimeFormatter withYearsFrom(int firstYear) {
        return compile(text, (builder, token) -> {
            if (token.length() > 2) {
                appendWholeYear(builder, token);
            } else {
                builder.appendValueReduced(ChronoField.YEAR, 2, token.length() == 2 ? 2 : 4, firstYear);
            }
        });
    }

    private static DateTimeFormatter compile(String text, BiConsumer<DateTimeFormatterBuilder, String> years) {
        String letters = letters(text);
        boolean lacksDay = !letters.matches(".*[dDeEc].*");
        boolean isIsoWeek = lacksDay && letters.contains("w");
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        for (String token :
                TOKEN.matcher(text).results().map(MatchResult::group).toList()) {
            switch (token.charAt(0)) {
                case 'y', 'u' -> years.accept(builder, token);
                default -> builder.appendPattern(token);
            }
        }
        if (lacksDay) {
            builder.parseDefaulting(isIsoWeek ? ChronoField.DAY_OF_WEEK : ChronoField.DAY_OF_MONTH, 1);
        }
        return builder.toFormatter(isIsoWeek ? ENGLISH_WITH_ISO_WEEKS : Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    private static String letters(String text) {
        return text.replaceAll("'[^']*'", "");
    }

    /** Whether the pattern has these letters outside quotes. */
    public boolean has(String letters) {
        return letters(text).contains(letters);
    }

    /** Java reads a time that it cannot put together as no time at all, which would load as midnight. */
    DatePattern requireWholeTime() {
        String letters = letters(text);
        ZonedDateTime sample = ZonedDateTime.of(2024, 11, 1, 15, 47, 58, 123_456_789, ZoneId.of("UTC"));
        LocalTime time = formatter.parse(formatter.format(sample)).query(TemporalQueries.localTime());
        if (letters.matches(".*[HkKhmsSnNAaB].*")
                && (time == null
                        || time.getHour() != sample.getHour()
                        || letters.matches(".*(?:[HkKh]\\W?M|(?<!n)n{1,8}(?!n)).*"))) {
            throw new IllegalArgumentException(
                    "it would lose part of the time. Write the hour as HH, or as hh with a for AM and PM, then mm, ss and SSS");
        }
        return this;
    }

    /** Like {@link #of}, but the pattern must identify a day, week or month. A week or month means its first day. */
    static DatePattern ofWholeDate(String text) {
        DatePattern pattern = of(text);
        LocalDate sample = LocalDate.of(2024, 11, 1);
        if (pattern.formatter.parse(pattern.format(sample)).query(TemporalQueries.localDate()) == null) {
            throw new IllegalArgumentException("the date pattern needs a year and a month, as in yyyyMMdd");
        }
        return pattern;
    }

    public String format(LocalDate date) {
        return formatter.format(date.atStartOfDay(ZoneOffset.UTC));
    }

    /** Returns a regular expression for text with the pattern's shape. It also matches impossible dates. */
    static String shape(String text) {
        return TOKEN.matcher(text)
                .results()
                .map(MatchResult::group)
                .map(token -> {
                    char letter = token.charAt(0);
                    if (!Character.isLetter(letter)) {
                        return Pattern.quote(
                                letter == '\'' ? token.substring(1, Math.max(1, token.length() - 1)) : token);
                    }
                    if ("Ea".indexOf(letter) >= 0 || ("ML".indexOf(letter) >= 0 && token.length() > 2)) {
                        return "[a-z]+";
                    }
                    if ("XxZ".indexOf(letter) >= 0) {
                        return "(?:Z|[+-][\\d:]+)";
                    }
                    return token.length() == 1 ? "\\d{1,4}" : "\\d{" + token.length() + "}";
                })
                .collect(joining());
    }

    public Optional<LocalDate> dateOf(String written) {
        try {
            return Optional.of(LocalDate.parse(written, formatter));
        } catch (DateTimeException notADate) {
            return Optional.empty();
        }
    }
}
