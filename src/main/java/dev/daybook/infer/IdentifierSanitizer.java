package dev.daybook.infer;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;

/** Turns text into names that can be used in a query without backticks, where its letters allow that. */
final class IdentifierSanitizer {
    private IdentifierSanitizer() {}

    /** Converts text to lower-case words without accents, joined by underscores. */
    static String words(String text) {
        return StringUtils.strip(
                Normalizer.normalize(StringUtils.stripAccents(text), Normalizer.Form.NFC)
                        .replace("ß", "ss")
                        .replaceAll("(\\p{Ll})(\\p{Lu})", "$1_$2")
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "_"),
                "_");
    }

    /** A column's name for a heading. It differs from the names that are taken, and is added to them. */
    static String columnName(String heading, Set<String> taken) {
        return free(
                unreserved(
                        StringUtils.left(
                                StringUtils.defaultIfEmpty(words(heading), "column_" + (taken.size() + 1)), 120),
                        "c_"),
                taken);
    }

    static String free(String wanted, Set<String> taken) {
        String name = wanted;
        for (int copy = 2; !taken.add(name); copy++) {
            name = wanted + "_" + copy;
        }
        return name;
    }

    /** A name that starts with a digit gets the prefix, and a word that Hive reserves gets an underscore. */
    static String unreserved(String name, String prefix) {
        if (Character.isDigit(name.charAt(0))) {
            return prefix + name;
        }
        return name.matches("\\w+") && isReserved(name) ? name + "_" : name;
    }

    private static boolean isReserved(String name) {
        try {
            new ParseDriver().parse("SELECT 1 AS " + name);
            return false;
        } catch (ParseException reserved) {
            return true;
        }
    }
}
