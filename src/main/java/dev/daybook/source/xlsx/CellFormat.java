package dev.daybook.source.xlsx;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a cell's number format says of its value.
 *
 * @param digits the length to which a whole number is padded with zeros, as a postcode may be
 * @param decimals the number of decimals that are always shown
 */
record CellFormat(Kind kind, int digits, int decimals) {
    /** Text, escapes, spacing, colours, currencies and conditions, and the formats of negative numbers. */
    private static final Pattern LITERAL = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|;.*");

    private static final Pattern DECIMALS = Pattern.compile("\\.(0{1,15})");

    enum Kind {
        NUMBER,
        PERCENT,
        DATE,
        DATE_AND_TIME,
        TIME_OF_DAY,
        DURATION
    }

    static CellFormat of(int id, @Nullable String code) {
        String plain = LITERAL.matcher(requireNonNullElse(code, builtIn(id)).toLowerCase(Locale.ROOT))
                .replaceAll("");
        Matcher decimals = DECIMALS.matcher(plain);
        return new CellFormat(
                kindOf(plain),
                plain.matches("0{1,30}") ? plain.length() : 0,
                decimals.find() && !plain.contains("e") ? decimals.group(1).length() : 0);
    }

    /** The formats of East Asian and Thai dates are known by their numbers alone. */
    private static String builtIn(int id) {
        if (id == 32 || id == 33 || id == 75 || id == 76) {
            return "h";
        }
        return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81) ? "d" : "";
    }

    private static Kind kindOf(String code) {
        boolean hasTime = StringUtils.containsAny(code, 'h', 's');
        if (code.contains("[")) {
            return Kind.DURATION;
        }
        if (StringUtils.containsAny(code, 'y', 'd') || (code.contains("m") && !hasTime)) {
            return hasTime ? Kind.DATE_AND_TIME : Kind.DATE;
        }
        if (hasTime) {
            return Kind.TIME_OF_DAY;
        }
        return code.contains("%") ? Kind.PERCENT : Kind.NUMBER;
    }
}
