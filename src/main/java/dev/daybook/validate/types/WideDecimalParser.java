package dev.daybook.validate.types;

import java.math.BigDecimal;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** Decimals of more than 18 digits. */
final class WideDecimalParser extends CellParser {
    private final TypeDescription type;
    private final NumberReader number;

    WideDecimalParser(TypeDescription type, CellSyntax syntax) {
        this.type = type;
        this.number = new NumberReader(syntax);
    }

    @Override
    public @Nullable String read(char[] text, int start, int end, ColumnVector vector, int row) {
        String fault = number.read(text, start, end);
        if (fault != null) {
            return fault;
        }
        BigDecimal value = number.value().stripTrailingZeros();
        if (value.scale() > type.getScale()) {
            return ScaledLongParser.tooPrecise(type, type.getScale());
        }
        if (value.signum() != 0 && value.precision() - value.scale() > type.getPrecision() - type.getScale()) {
            return ScaledLongParser.tooLarge(type);
        }
        ((DecimalColumnVector) vector).vector[row].set(HiveDecimal.create(value));
        return null;
    }

    @Override
    public String print(ColumnVector vector, int row) {
        return ((DecimalColumnVector) vector).vector[row].toFormatString(type.getScale());
    }

    @Override
    public boolean isNumber() {
        return true;
    }

    @Override
    public double approximate(ColumnVector vector, int row) {
        return ((DecimalColumnVector) vector).vector[row].doubleValue();
    }
}
