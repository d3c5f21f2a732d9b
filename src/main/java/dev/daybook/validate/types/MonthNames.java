package dev.daybook.validate.types;

import dev.daybook.config.DatePattern;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The names of the months in one language and in English, whole or shortened, in any case and with or without accents. */
public final class MonthNames {
    private static final int SHORTEST = 3;
    private static final Map<Locale, MonthNames> KNOWN = new ConcurrentHashMap<>();
    private static final Pattern WORD = Pattern.compile("(?<word>\\p{L}[\\p{L}\\p{M}]{2,})(?<dot>\\.?)");

    private final Map<String, Month> months = new HashMap<>();

    public static MonthNames of(Locale locale) {
        return KNOWN.computeIfAbsent(locale, MonthNames::new);
    }

    private MonthNames(Locale locale) {
        // A shortening that two months share, such as the French jui, names neither.
        Set<String> shared = new HashSet<>();
        for (Month month : Month.values()) {
            for (String name : namesOf(month, locale)) {
                for (int length = SHORTEST; length <= name.length(); length++) {
                    if (months.computeIfAbsent(name.substring(0, length), start -> month) != month) {
                        shared.add(name.substring(0, length));
                    }
                }
            }
        }
        months.keySet().removeAll(shared);
    }

    private static List<String> namesOf(Month month, Locale locale) {
        Stream<String> names = Stream.of(locale, Locale.ENGLISH)
                .flatMap(language -> Stream.of(
                                TextStyle.FULL, TextStyle.FULL_STANDALONE, TextStyle.SHORT, TextStyle.SHORT_STANDALONE)
                        .map(style -> month.getDisplayName(style, language)));
        // This is how Windows and Excel shorten März.
        Stream<String> others =
                month == Month.MARCH && locale.getLanguage().equals("de") ? Stream.of("mrz") : Stream.empty();
        return Stream.concat(names, others)
                .map(name -> key(name.replace(".", "")))
                .toList();
    }

    private static String key(String word) {
        return StringUtils.stripAccents(word).toLowerCase(Locale.ROOT);
    }

    Optional<Month> find(String word) {
        return Optional.ofNullable(months.get(key(word)));
    }

    /** Writes each month's name in a text as a pattern in English expects it. */
    String inEnglish(String text, DatePattern pattern) {
        TextStyle style = pattern.has("MMMM") || pattern.has("LLLL") ? TextStyle.FULL : TextStyle.SHORT;
        return WORD.matcher(text)
                .replaceAll(found -> find(found.group("word"))
                        .map(month -> month.getDisplayName(style, Locale.ENGLISH)
                                + (pattern.has("M.") ? found.group("dot") : ""))
                        .orElse(found.group()));
    }
}
