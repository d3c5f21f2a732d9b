package dev.daybook.source;

import org.apache.commons.lang3.StringUtils;

/** The invisible characters that may stand around a value without being part of it. */
public final class Padding {
    private Padding() {}

    public static boolean matches(char c) {
        return c <= ' ' ? c == ' ' || c == '\t' : c == '\u00A0' || c == '\uFEFF';
    }

    public static String strip(String text) {
        return StringUtils.strip(text, " \t\u00A0\uFEFF");
    }
}
