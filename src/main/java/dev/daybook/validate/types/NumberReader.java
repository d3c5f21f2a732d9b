package dev.daybook.validate.types;

import dev.daybook.config.ValueFormat;
import dev.daybook.validate.types.FormatEvidence.Interpretation;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads a number as people write it. The result stays in this object, so that the common case allocates nothing. */
public final class NumberReader {
    static final int LONG_DIGITS = 18;
    private static final String NOT_A_NUMBER = "is not a number";
    private static final int LONGEST = 400;

    private static final Pattern WITH_POINT = Pattern.compile(
            "(\\d*|[1-9]\\d{0,2}(,\\d{3})+|[1-9]\\d?(,\\d\\d)+,\\d{3}|[1-9]\\d{0,2}(_\\d{3})+)(\\.\\d*)?");
    private static final Pattern WITH_COMMA =
            Pattern.compile("(\\d*|[1-9]\\d{0,2}(\\.\\d{3})+|[1-9]\\d{0,2}(_\\d{3})+)(,\\d+)?");

    private final CellSyntax syntax;
    private final FormatEvidence spelling;
    private long unscaled;
    private int scale;
    private @Nullable BigDecimal large;

    public NumberReader(CellSyntax syntax) {
        this.syntax = syntax;
        this.spelling = syntax.evidence();
    }

    /** The values that a text has with each of these decimal marks. */
    public static Stream<BigDecimal> readings(String text, ValueFormat format, List<Interpretation> marks) {
        return marks.stream().flatMap(mark -> {
            NumberReader number = new NumberReader(CellSyntax.of(format, ',', FormatEvidence.fixed(mark)));
            return number.read(text.toCharArray(), 0, text.length()) == null
                    ? Stream.of(number.value())
                    : Stream.empty();
        });
    }

    /** Parses a number and returns null, or returns why the text is not a number. */
    public @Nullable String read(char[] text, int start, int end) {
        int first = start < end && text[start] == '-' ? start + 1 : start;
        if (first == end || end - first > LONG_DIGITS) {
            return readSlowly(text, start, end);
        }
        long digits = 0;
        int mark = -1;
        for (int i = first; i < end; i++) {
            char c = text[i];
            if (c >= '0' && c <= '9') {
                digits = digits * 10 + (c - '0');
            } else if ((c == '.' || c == ',') && mark < 0 && i > first && i < end - 1) {
                mark = i;
            } else {
                return readSlowly(text, start, end);
            }
        }
        large = null;
        unscaled = first > start ? -digits : digits;
        scale = mark < 0 ? 0 : end - mark - 1;
        return mark < 0
                ? null
                : readMark(text, start, end, mark, scale == 3 && mark - first <= 3 && text[first] != '0');
    }

    private @Nullable String readMark(char[] text, int start, int end, int mark, boolean mayGroupThousands) {
        Interpretation asDecimalMark = text[mark] == '.' ? Interpretation.FIRST : Interpretation.SECOND;
        if (mayGroupThousands) {
            scale = spelling.choose(text, start, end) == asDecimalMark ? 3 : 0;
            return null;
        }
        return spelling.shows(asDecimalMark, text, start, end) ? null : otherMark(asDecimalMark);
    }

    private @Nullable String readSlowly(char[] text, int start, int end) {
        String written = new String(text, start, end - start);
        Amount amount =
                written.length() > LONGEST ? null : Amount.parse(written).orElse(null);
        if (amount == null) {
            return written.chars().anyMatch(Character::isDigit)
                    ? NOT_A_NUMBER + "; the cell may hold only the number and its currency, with no unit or other text"
                    : NOT_A_NUMBER;
        }
        String body = amount.digits();
        // A number with an exponent has no thousands separators.
        boolean point = WITH_POINT.matcher(body).matches() && (amount.exponent().isEmpty() || !body.contains(","));
        boolean comma = WITH_COMMA.matcher(body).matches() && (amount.exponent().isEmpty() || !body.contains("."));
        if (!point && !comma) {
            return NOT_A_NUMBER;
        }
        Interpretation reading = point ? Interpretation.FIRST : Interpretation.SECOND;
        if (point != comma && !spelling.shows(reading, text, start, end)) {
            return otherMark(reading);
        }
        if (point && comma && StringUtils.containsAny(body, ".,")) {
            reading = spelling.choose(text, start, end);
        }
        String plain = reading == Interpretation.FIRST
                ? StringUtils.replaceChars(body, ",_", "")
                : StringUtils.replaceChars(body, ",._", ".");
        String fault = applyMarks(amount, new BigDecimal(plain + amount.exponent()));
        return fault != null || amount.currency().isEmpty()
                ? fault
                : spelling.showsCurrency(amount.currency(), written);
    }

    private @Nullable String applyMarks(Amount amount, BigDecimal magnitude) {
        ValueFormat.Percent percent = syntax.format().percent();
        ValueFormat.Entry negative = syntax.format().negative();
        if (amount.isPercentage() && percent == null) {
            return "is a percentage; to load 5% as 0.05, set " + syntax.setting("format", "percent")
                    + ", or to load it as 5, set " + syntax.setting("format", "percent-points");
        }
        if (!amount.entry().isEmpty() && negative == null) {
            return "is marked as a credit or debit; to say which is negative, set " + syntax.setting("negative", "DR")
                    + ", or set " + syntax.setting("negative", "CR");
        }
        BigDecimal scaled = amount.isPercentage() && percent == ValueFormat.Percent.FRACTION
                ? magnitude.scaleByPowerOfTen(-2)
                : magnitude;
        large = amount.minuses() > 0 || (negative != null && negative.name().equals(amount.entry()))
                ? scaled.negate()
                : scaled;
        return null;
    }

    private String otherMark(Interpretation found) {
        return (found == Interpretation.FIRST
                        ? "needs a decimal point to be a number, but the column has a decimal comma"
                        : "needs a decimal comma to be a number, but the column has a decimal point")
                + "; if the sender has changed, " + syntax.optionFor(found.text(false));
    }

    /** Whether {@link #unscaled} and {@link #scale} hold the number. */
    boolean isSmall() {
        return large == null;
    }

    long unscaled() {
        return unscaled;
    }

    int scale() {
        return scale;
    }

    public BigDecimal value() {
        return large == null ? BigDecimal.valueOf(unscaled, scale) : large;
    }
}
