package dev.daybook.validate.types;

import java.time.LocalDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** What one format makes of a text. */
sealed interface TimeResult {
    Invalid IMPOSSIBLE = new Invalid("is not a date or time that exists");
    TimeResult UNFIT = new Unfit();

    /**
     * The time that the text gives.
     *
     * @param zone null if the text names none
     * @param isEndOfDay whether the text says 24:00, for which the time is midnight of the next day
     */
    record Time(LocalDateTime local, @Nullable ZoneId zone, boolean isEndOfDay) implements TimeResult {}

    /** The text has the format's shape, but gives no certain time. */
    record Invalid(String cause) implements TimeResult {}

    /** The text has another shape. */
    record Unfit() implements TimeResult {}
}
