package dev.daybook.validate.types;

import com.google.common.math.LongMath;
import java.math.BigDecimal;
import java.nio.CharBuffer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** Whole numbers, and decimals that fit a long once scaled. */
final class ScaledLongParser extends LongBackedParser {
    private static final long[] TEN_TO = IntStream.rangeClosed(0, NumberReader.LONG_DIGITS)
            .mapToLong(power -> LongMath.pow(10, power))
            .toArray();

    /** How Excel writes a number of twelve digits or more, and how it stores one of more than fifteen. */
    private static final Pattern SHORTENED = Pattern.compile("-?\\d[.,](\\d{4,5}E\\+1[1-9]|\\d{6,14}E\\+1[5-9])");

    private final NumberReader number;
    private final int scale;
    private final long lowest;
    private final long highest;
    private final String tooPrecise;
    private final String tooLarge;

    private ScaledLongParser(TypeDescription type, int scale, long lowest, long highest, CellSyntax syntax) {
        this.number = new NumberReader(syntax);
        this.scale = scale;
        this.lowest = lowest;
        this.highest = highest;
        this.tooPrecise = tooPrecise(type, scale);
        this.tooLarge = tooLarge(type);
    }

    static ScaledLongParser whole(TypeDescription type, long lowest, long highest, CellSyntax syntax) {
        return new ScaledLongParser(type, 0, lowest, highest, syntax);
    }

    static ScaledLongParser decimal(TypeDescription type, CellSyntax syntax) {
        long highest = TEN_TO[type.getPrecision()] - 1;
        return new ScaledLongParser(type, type.getScale(), -highest, highest, syntax);
    }

    static String tooPrecise(TypeDescription type, int scale) {
        return scale == 0
                ? "is not a whole number, as " + nameOf(type) + " needs"
                : "has more decimals than " + nameOf(type) + " holds";
    }

    static String tooLarge(TypeDescription type) {
        return "is out of range for " + nameOf(type);
    }

    @Override
    public @Nullable String read(char[] text, int start, int end, ColumnVector vector, int row) {
        String fault = number.read(text, start, end);
        if (fault != null) {
            return fault;
        }
        if (!number.isSmall()
                && SHORTENED.matcher(CharBuffer.wrap(text, start, end - start)).matches()) {
            return "looks like a long number that a spreadsheet has rounded; format the cells as text or as numbers and save again";
        }
        long value;
        try {
            if (number.isSmall() && number.scale() <= scale) {
                value = Math.multiplyExact(number.unscaled(), TEN_TO[scale - number.scale()]);
            } else if (number.value().stripTrailingZeros().scale() > scale) {
                return tooPrecise;
            } else {
                value = number.value().movePointRight(scale).longValueExact();
            }
        } catch (ArithmeticException overflow) {
            return tooLarge;
        }
        set(vector, row, value);
        return value < lowest || value > highest ? tooLarge : null;
    }

    @Override
    public String print(ColumnVector vector, int row) {
        return BigDecimal.valueOf(get(vector, row), scale).toPlainString();
    }

    @Override
    public boolean isNumber() {
        return true;
    }

    @Override
    public double approximate(ColumnVector vector, int row) {
        return get(vector, row) / (double) TEN_TO[scale];
    }
}
