package dev.daybook.base;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Formats numbers and users' text for messages. */
public final class MessageText {
    private static final int LONGEST_QUOTE = 60;
    private static final int MOST_NAMES = 12;

    private MessageText() {}

    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    public static String duration(Duration taken) {
        long seconds = taken.toSeconds();
        if (seconds < 60) {
            return String.format(Locale.ROOT, "%.1f s", taken.toMillis() / 1000.0);
        }
        return seconds < 3600
                ? seconds / 60 + " min " + seconds % 60 + " s"
                : seconds / 3600 + " h " + seconds / 60 % 60 + " min";
    }

    public static String time(Instant instant, ZoneId zone) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).format(instant.atZone(zone));
    }

    /** Indents each line, so that the result can be appended to a heading. */
    public static String indented(List<String> lines) {
        return lines.stream().map(line -> "\n  " + line).collect(joining());
    }

    /** A value from a file, shortened and on one line. */
    public static String quoted(String value) {
        return '"' + oneLine(StringUtils.abbreviate(value, LONGEST_QUOTE)) + '"';
    }

    public static String oneLine(String text) {
        return printable(text).replace("\n", "\\n");
    }

    /** Escapes control characters, so that text from a file cannot send commands to the terminal. */
    public static String printable(String text) {
        StringBuilder result = new StringBuilder();
        text.chars()
                .forEach(c -> result.append(
                        Character.isISOControl(c) && c != '\n'
                                ? String.format(Locale.ROOT, "\\x%02x", c)
                                : String.valueOf((char) c)));
        return result.toString();
    }

    /** A sentence that offers the known word nearest to a mistyped one. */
    public static String suggestion(String typed, Collection<String> known) {
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        return known.stream()
                .min(Comparator.comparing((String word) ->
                                distance.apply(typed.toLowerCase(Locale.ROOT), word.toLowerCase(Locale.ROOT)))
                        .thenComparing(Comparator.naturalOrder()))
                .map(word -> " Did you mean " + word + "?")
                .orElse("");
    }

    /** Lists the first few of some names, and counts the rest. */
    public static String some(Collection<String> names) {
        return names.stream().limit(MOST_NAMES).map(MessageText::oneLine).collect(joining(", "))
                + (names.size() > MOST_NAMES ? " and " + (names.size() - MOST_NAMES) + " more" : "");
    }
}
