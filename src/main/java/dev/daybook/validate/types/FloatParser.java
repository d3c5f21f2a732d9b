package dev.daybook.validate.types;

import java.math.BigDecimal;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** FLOAT and DOUBLE. A value fits if the nearest binary number agrees with it in every digit that was written. */
final class FloatParser extends CellParser {
    private static final double[] TEN_TO = IntStream.rangeClosed(0, NumberReader.LONG_DIGITS)
            .mapToDouble(power -> Math.pow(10, power))
            .toArray();

    private final TypeDescription type;
    private final boolean single;
    private final NumberReader number;

    FloatParser(TypeDescription type, CellSyntax syntax) {
        this.type = type;
        this.single = type.getCategory() == TypeDescription.Category.FLOAT;
        this.number = new NumberReader(syntax);
    }

    @Override
    public @Nullable String read(char[] text, int start, int end, ColumnVector vector, int row) {
        String fault = number.read(text, start, end);
        if (fault != null) {
            return fault;
        }
        double[] values = ((DoubleColumnVector) vector).vector;
        // With this few digits both operands are exact, so one division rounds correctly and keeps every digit.
        if (number.isSmall() && Math.abs(number.unscaled()) < TEN_TO[single ? 6 : 15] && number.scale() <= 10) {
            values[row] = single
                    ? (float) number.unscaled() / (float) TEN_TO[number.scale()]
                    : number.unscaled() / TEN_TO[number.scale()];
            return null;
        }
        BigDecimal written = number.value().stripTrailingZeros();
        double value = single ? Float.parseFloat(written.toString()) : Double.parseDouble(written.toString());
        if (Double.isInfinite(value) || (value == 0 && written.signum() != 0)) {
            return ScaledLongParser.tooLarge(type);
        }
        values[row] = value;
        return new BigDecimal(value).subtract(written).abs().compareTo(written.ulp()) < 0
                ? null
                : "has more digits than " + nameOf(type) + " holds";
    }

    @Override
    public String print(ColumnVector vector, int row) {
        double value = approximate(vector, row);
        return new BigDecimal(single ? Float.toString((float) value) : Double.toString(value))
                .stripTrailingZeros()
                .toPlainString();
    }

    @Override
    public int compare(ColumnVector vector, int row, ColumnVector other, int otherRow) {
        return Double.compare(approximate(vector, row), approximate(other, otherRow));
    }

    @Override
    public boolean isNumber() {
        return true;
    }

    @Override
    public double approximate(ColumnVector vector, int row) {
        return ((DoubleColumnVector) vector).vector[row];
    }
}
