package dev.daybook.validate.types;

import dev.daybook.config.YamlText;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The texts that senders commonly write for a missing value. */
public final class NullMarkers {
    private static final Pattern COMMON =
            Pattern.compile("(?i)|-{1,3}|[–—.?]|\\.\\.\\.?|#?n/?a|n\\.a\\.|n/d|nan|\\(?null\\)?|none|\\\\N");

    private NullMarkers() {}

    public static boolean isCommon(String text) {
        return COMMON.matcher(text).matches();
    }

    /** The advice names the one column, since the same text can be a value in another, as NA is for Namibia. */
    public static String advice(CellSyntax syntax, String marker) {
        return "; if it means no value, set "
                + syntax.setting(
                        "nulls",
                        YamlText.list(Stream.concat(syntax.nulls().stream(), Stream.of(marker))
                                .toList()));
    }
}
