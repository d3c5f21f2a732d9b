package dev.daybook.config;

import java.util.Locale;
import java.util.stream.Stream;

/** One entry of a column's {@code format}: a way to write a date or time. */
public sealed interface TimeFormat permits DatePattern, TimeFormat.Named {
    /** As the feed spells it. */
    String text();

    enum Named implements TimeFormat {
        /** The spellings that need no format. */
        USUAL,
        EPOCH_SECONDS,
        EPOCH_MILLIS,
        EXCEL_SERIAL;

        @Override
        public String text() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    static TimeFormat parse(String text) {
        return Stream.of(Named.values())
                .filter(named -> named.text().equalsIgnoreCase(text))
                .<TimeFormat>map(named -> named)
                .findFirst()
                .orElseGet(() -> DatePattern.ofWholeDate(text).requireWholeTime());
    }
}
