package dev.daybook.infer;

import static java.util.Objects.requireNonNullElse;

import dev.daybook.config.DatePattern;
import dev.daybook.config.FileNameSpec;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A sample's name, split around its date. If it has none, all of it is {@code before}.
 *
 * @param patterns the date patterns that the day's text fits
 */
record DatedName(Sample sample, String before, String day, String time, String after, List<String> patterns) {
    private static final Pattern DATE = Pattern.compile(
            "(?<!\\d)(?<day>(?:19|20)\\d\\d(?<a>[-_.])\\d\\d\\k<a>\\d\\d|\\d\\d(?<b>[-_.])\\d\\d\\k<b>(?:19|20)?\\d\\d|\\d{8}|\\d{6}"
                    + "|(?:19|20)\\d\\d[-_]?[Ww]\\d\\d|(?:19|20)\\d\\d[-_]\\d\\d(?![-_]\\d\\d(?!\\d))|\\d\\d[-_ ]?[A-Za-z]{3}[-_ ]?\\d{4})"
                    + "(?<time>[-_T ]?(?!(?:19|20)\\d\\d[-_.]\\d\\d[-_.]\\d\\d)(?:[01]\\d|2[0-3])(?<c>[-_.:]?)[0-5]\\d(?:\\k<c>[0-5]\\d)?)?(?!\\d)");

    /** A number after the date that may differ from file to file, such as a running number or a second date. */
    static final Pattern NUMBER = Pattern.compile("(?i)(?<=[-_. ]|[-_. ]v|rev|part)\\d++(?:[-_.T:]\\d++){0,8}");

    static final String VERSION_PLACEHOLDER = "{version}";

    /** A correction has such a suffix, and the first file of its date may have none. */
    private static final Pattern VERSION = Pattern.compile("(?i)[-_ .](?:v|rev)\\d+(?=\\.\\w+$)");

    private static final Map<String, DatePattern> PATTERNS = new ConcurrentHashMap<>();

    /** Splits at the first date from a place in the name. */
    static DatedName of(Sample sample, int from) {
        String name = FileNameSpec.plain(sample.name());
        Matcher found = DATE.matcher(name).region(from, name.length()).useTransparentBounds(true);
        while (found.find()) {
            String day = found.group("day");
            List<String> patterns =
                    candidates(day).filter(pattern -> fits(pattern, day)).toList();
            if (!patterns.isEmpty()) {
                return new DatedName(
                        sample,
                        name.substring(0, found.start()),
                        day,
                        requireNonNullElse(found.group("time"), ""),
                        VERSION.matcher(name.substring(found.end())).replaceFirst(VERSION_PLACEHOLDER),
                        patterns);
            }
        }
        return new DatedName(sample, name, "", "", "", List.of());
    }

    private static Stream<String> candidates(String day) {
        String separator = StringUtils.left(day.replaceAll("\\p{Alnum}", ""), 1);
        return Stream.of(
                        "yyyy MM dd",
                        "dd MM yyyy",
                        "MM dd yyyy",
                        "yy MM dd",
                        "dd MM yy",
                        "MM dd yy",
                        "yyyy MM",
                        "dd MMM yyyy",
                        "YYYY 'W'ww")
                .map(pattern -> pattern.replace(" ", separator));
    }

    private static boolean fits(String pattern, String day) {
        return pattern.replace("'", "").length() == day.length()
                && PATTERNS.computeIfAbsent(pattern, DatePattern::of)
                        .dateOf(day)
                        .filter(date -> date.getYear() >= 1900 && date.getYear() < 2100)
                        .isPresent();
    }

    boolean hasDate() {
        return !day.isEmpty();
    }

    /** The same name, split at its next date. */
    DatedName atNextDate() {
        return of(sample, before.length() + day.length() + time.length());
    }

    /** Names of one family have the same shape. */
    String shape() {
        return (before
                        + day.replaceAll("\\p{Alnum}", "0")
                        + time.replaceAll("\\d", "0")
                        + NUMBER.matcher(after.replace(VERSION_PLACEHOLDER, "")).replaceAll("#"))
                .toLowerCase(Locale.ROOT);
    }

    /** The letters of the name, without its extensions. */
    String stem() {
        return (before + after)
                .replaceFirst("(\\.\\p{Alpha}\\w{0,4}){1,3}$", "")
                .replaceAll("\\P{L}", "")
                .toLowerCase(Locale.ROOT);
    }

    /** The placeholder for the date and time. */
    String placeholder(String dayPattern) {
        String whole = dayPattern
                + time.replaceFirst("\\d\\d", "HH")
                        .replaceFirst("\\d\\d", "mm")
                        .replaceFirst("\\d\\d", "ss")
                        .replace("T", "'T'");
        return whole.equals(DatePattern.ISO.text()) ? "{date}" : "{date:" + whole + "}";
    }
}
