package dev.daybook.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * How a feed's files are written. A null delimiter or decimal mark is worked out from each file.
 *
 * @param guardsTotals whether an undeclared last row that looks like totals rejects the file
 * @param locale the language of month names
 * @param sheet the sheet of a workbook; null for the only one with data
 */
public record CsvFormat(
        boolean header,
        ExtraColumns extraColumns,
        @Nullable String delimiter,
        Charset encoding,
        @Nullable Character quote,
        @Nullable Character escape,
        char listDelimiter,
        @Nullable Character decimal,
        List<String> nulls,
        List<Pattern> skip,
        List<Trailer> trailers,
        boolean guardsTotals,
        boolean expectsFinalLineEnd,
        Locale locale,
        @Nullable String sheet) {
    static final List<String> KEYS = List.of(
            "header",
            "extraColumns",
            "delimiter",
            "encoding",
            "quote",
            "escape",
            "listDelimiter",
            "decimal",
            "nulls",
            "skip",
            "trailer",
            "finalLineEnd",
            "locale",
            "sheet");

    private static final int LONGEST_DELIMITER = 8;

    private enum FinalLineEnd {
        OPTIONAL
    }

    public enum ExtraColumns {
        REPORT,
        IGNORE,
        REJECT,
        ADD
    }

    static CsvFormat read(YamlNode yaml) {
        Character quote = yaml.text("quote")
                        .filter(text -> text.isEmpty() || text.equals("none"))
                        .isPresent()
                ? null
                : yaml.character("quote").orElse('"');
        Character escape = yaml.character("escape")
                .filter(character -> !character.equals(quote))
                .orElse(null);
        String delimiter = yaml.value("delimiter", CsvFormat::delimiter).orElse(null);
        if (delimiter != null
                && Stream.of(quote, escape).anyMatch(other -> other != null && delimiter.indexOf(other) >= 0)) {
            throw yaml.require("delimiter").error("delimiter must differ from quote and escape.");
        }
        boolean noTrailer = yaml.get("trailer")
                .filter(value -> value.isScalar() && value.text().matches("(?i)none|false"))
                .isPresent();
        List<Trailer> trailers = noTrailer
                ? List.of()
                : yaml.get("trailer").stream()
                        .flatMap(value -> value.items().stream())
                        .map(Trailer::read)
                        .toList();
        return new CsvFormat(
                yaml.flag("header", true),
                yaml.choice("extraColumns", List.of(ExtraColumns.IGNORE, ExtraColumns.REJECT, ExtraColumns.ADD))
                        .orElse(ExtraColumns.REPORT),
                delimiter,
                yaml.value("encoding", CsvFormat::charset).orElse(UTF_8),
                quote,
                escape,
                yaml.character("listDelimiter").orElse(','),
                yaml.value("decimal", CsvFormat::decimalMark).orElse(null),
                yaml.get("nulls").isPresent() ? yaml.list("nulls", text -> text) : List.of(""),
                yaml.list("skip", Pattern::compile),
                trailers,
                !noTrailer,
                yaml.choice("finalLineEnd", List.of(FinalLineEnd.OPTIONAL)).isEmpty(),
                yaml.value("locale", CsvFormat::locale).orElse(Locale.ENGLISH),
                yaml.text("sheet").orElse(null));
    }

    private static String delimiter(String text) {
        String meant = text.equals("\\t") || text.equalsIgnoreCase("tab") ? "\t" : text;
        if (meant.isEmpty()
                || meant.length() > LONGEST_DELIMITER
                || StringUtils.containsAny(meant, "\r\n")
                || (meant.length() > 1 && meant.chars().anyMatch(Character::isLetterOrDigit))) {
            throw new IllegalArgumentException("write tab, or up to " + LONGEST_DELIMITER + " signs in quotes");
        }
        return meant;
    }

    private static Locale locale(String tag) {
        Locale locale = Locale.forLanguageTag(tag.replace('_', '-'));
        if (!List.of(Locale.getISOLanguages()).contains(locale.getLanguage())) {
            throw new IllegalArgumentException("write a language's code, such as de or pt-BR");
        }
        return locale;
    }

    public static Charset charset(String name) {
        try {
            return Charset.forName(name.replaceFirst("(?i)^latin-", "latin"));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("write a name such as UTF-8, windows-1252 or ISO-8859-1", e);
        }
    }

    static char decimalMark(String text) {
        if (!text.equals(".") && !text.equals(",")) {
            throw new IllegalArgumentException("write \".\" or \",\"");
        }
        return text.charAt(0);
    }
}
