package dev.daybook.config;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.Collection;
import java.util.Locale;
import java.util.regex.Pattern;

/** Writes values for a feed's file, so that text from a sender stays text there. */
public final class YamlText {
    private YamlText() {}

    /** YAML's double-quoted strings accept JSON's escapes. */
    public static String quoted(String text) {
        return Pattern.compile("[\\x7f-\\x9f\\ufeff\\ufffe\\uffff]")
                .matcher('"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"')
                .replaceAll(found -> String.format(
                        Locale.ROOT, "\\\\u%04x", (int) found.group().charAt(0)));
    }

    public static String list(Collection<String> texts) {
        return texts.stream().map(YamlText::quoted).collect(joining(", ", "[", "]"));
    }
}
