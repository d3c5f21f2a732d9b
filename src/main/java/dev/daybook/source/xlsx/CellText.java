package dev.daybook.source.xlsx;

import static java.util.Objects.requireNonNullElse;

import dev.daybook.source.Padding;
import dev.daybook.source.csv.Dialect;
import dev.daybook.source.csv.FileRejectedException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;

/**
 * Writes a workbook's cells as CSV fields. A number has a decimal point and a date is in ISO form, and both end in
 * {@link Dialect#TYPED}, so that they are never taken for another spelling.
 */
final class CellText {
    /** A spreadsheet keeps 15 digits. Those that it stores beyond them are binary noise. */
    private static final MathContext PRECISION = new MathContext(15);

    private static final int MOST_DECIMALS = 340;
    private static final Pattern ESCAPE = Pattern.compile("_x(00[0-9A-Fa-f]{2})_");

    private final boolean countsFrom1904;
    private final Map<Integer, CellFormat> formats = new HashMap<>();

    CellText(boolean countsFrom1904) {
        this.countsFrom1904 = countsFrom1904;
    }

    String of(Cell cell) {
        if (cell.getType() == CellType.FORMULA && cell.getRawValue() == null && cell.getFormula() != null) {
            throw withoutResult(cell);
        }
        return switch (cell.getValue()) {
            case BigDecimal number ->
                number(
                                number,
                                formats.computeIfAbsent(
                                        requireNonNullElse(cell.getDataFormatId(), 0),
                                        id -> CellFormat.of(id, cell.getDataFormatString())))
                        + Dialect.TYPED;
            case Boolean flag -> flag ? "TRUE" : "FALSE";
            case null, default -> text(cell.getText());
        };
    }

    private static FileRejectedException withoutResult(Cell cell) {
        return new FileRejectedException(
                cell.getAddress().getRow() + 1L,
                "the formula in " + cell.getAddress()
                        + " has no saved result; open the workbook in a spreadsheet program and save it again");
    }

    private static String text(String stored) {
        String text = Padding.strip(
                stored.contains("_x")
                        ? ESCAPE.matcher(stored)
                                .replaceAll(found -> Matcher.quoteReplacement(
                                        Character.toString(Integer.parseInt(found.group(1), 16))))
                        : stored);
        return StringUtils.containsAny(text, ',', '"', '\n', '\r') ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    private String number(BigDecimal value, CellFormat format) {
        if (value.precision() - (long) value.scale() > PRECISION.getPrecision() || value.scale() > MOST_DECIMALS) {
            return value.toString();
        }
        return switch (format.kind()) {
            case DATE -> time(value, false);
            case DATE_AND_TIME -> time(value, true);
            case TIME_OF_DAY -> value.compareTo(BigDecimal.ONE) < 0 ? duration(value) : time(value, true);
            case DURATION -> duration(value);
            case PERCENT -> plain(value.movePointRight(2), format) + "%";
            case NUMBER -> plain(value, format);
        };
    }

    private static String plain(BigDecimal value, CellFormat format) {
        BigDecimal rounded = value.round(PRECISION).stripTrailingZeros();
        String text =
                rounded.setScale(Math.max(rounded.scale(), format.decimals())).toPlainString();
        return value.signum() < 0 ? text : StringUtils.leftPad(text, format.digits(), '0');
    }

    private String time(BigDecimal serial, boolean showsTime) {
        return ExcelSerial.timeOf(serial, countsFrom1904)
                .map(time -> !showsTime && time.toLocalTime().equals(LocalTime.MIDNIGHT)
                        ? time.toLocalDate().toString()
                        : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' '))
                .orElse("#NO-DATE " + serial.toPlainString());
    }

    private static String duration(BigDecimal days) {
        long millis =
                Math.round(Math.abs(days.doubleValue()) * Duration.ofDays(1).toMillis());
        return (days.signum() < 0 ? "-" : "")
                + DurationFormatUtils.formatDuration(millis, millis % 1000 == 0 ? "HH:mm:ss" : "HH:mm:ss.SSS");
    }
}
