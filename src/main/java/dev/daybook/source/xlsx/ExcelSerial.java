package dev.daybook.source.xlsx;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Optional;

/** A spreadsheet's way to store a time: days since 1900 or 1904, with the time of day as a fraction. */
public final class ExcelSerial {
    private static final BigDecimal MILLIS_A_DAY =
            BigDecimal.valueOf(Duration.ofDays(1).toMillis());
    private static final BigDecimal AFTER_9999 = BigDecimal.valueOf(2_958_466);

    /** Excel counts a 29 February 1900, and other programs do not, so they disagree on every day before this. */
    private static final BigDecimal MARCH_1900 = BigDecimal.valueOf(61);

    private ExcelSerial() {}

    /** To the nearest millisecond, which is all that a spreadsheet keeps. It is empty if the number is no date. */
    public static Optional<LocalDateTime> timeOf(BigDecimal serial, boolean countsFrom1904) {
        if (serial.compareTo(countsFrom1904 ? BigDecimal.ZERO : MARCH_1900) < 0 || serial.compareTo(AFTER_9999) >= 0) {
            return Optional.empty();
        }
        LocalDate start = countsFrom1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30);
        long millis =
                serial.multiply(MILLIS_A_DAY).setScale(0, RoundingMode.HALF_UP).longValueExact();
        return Optional.of(start.atStartOfDay().plus(Duration.ofMillis(millis)));
    }
}
