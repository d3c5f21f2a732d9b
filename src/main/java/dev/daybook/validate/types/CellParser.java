package dev.daybook.validate.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** Reads one column's cells into an ORC vector. An instance serves one thread. */
public abstract sealed class CellParser
        permits LongBackedParser, WideDecimalParser, FloatParser, TextParser, TimestampParser, ListParser {
    /** Stores a cell's value and returns null, or returns why it does not fit. */
    public abstract @Nullable String read(char[] text, int start, int end, ColumnVector vector, int row);

    public final @Nullable String read(String text, ColumnVector vector, int row) {
        return read(text.toCharArray(), 0, text.length(), vector, row);
    }

    /** Returns a stored value in its canonical text form. */
    public abstract String print(ColumnVector vector, int row);

    /** Appends bytes that are equal exactly when the values are. */
    public void identify(ColumnVector vector, int row, KeyHasher key) {
        byte[] bytes = print(vector, row).getBytes(UTF_8);
        key.add(bytes, 0, bytes.length);
    }

    public int compare(ColumnVector vector, int row, ColumnVector other, int otherRow) {
        return isNumber()
                ? new BigDecimal(print(vector, row)).compareTo(new BigDecimal(print(other, otherRow)))
                : print(vector, row).compareTo(print(other, otherRow));
    }

    public boolean isNumber() {
        return false;
    }

    /** Returns a number's approximate value, which is precise enough to recognise a totals row. */
    public double approximate(ColumnVector vector, int row) {
        return Double.NaN;
    }

    /** Whether padding inside quotes belongs to the value. */
    public boolean keepsPadding() {
        return false;
    }

    /** Empty for a type that no CSV cell can hold. */
    public static Optional<CellParser> of(TypeDescription type, CellSyntax syntax) {
        return Optional.ofNullable(
                switch (type.getCategory()) {
                    case BOOLEAN -> new BooleanParser();
                    case BYTE -> ScaledLongParser.whole(type, Byte.MIN_VALUE, Byte.MAX_VALUE, syntax);
                    case SHORT -> ScaledLongParser.whole(type, Short.MIN_VALUE, Short.MAX_VALUE, syntax);
                    case INT -> ScaledLongParser.whole(type, Integer.MIN_VALUE, Integer.MAX_VALUE, syntax);
                    case LONG -> ScaledLongParser.whole(type, Long.MIN_VALUE, Long.MAX_VALUE, syntax);
                    case DECIMAL ->
                        type.getPrecision() <= TypeDescription.MAX_DECIMAL64_PRECISION
                                ? ScaledLongParser.decimal(type, syntax)
                                : new WideDecimalParser(type, syntax);
                    case FLOAT, DOUBLE -> new FloatParser(type, syntax);
                    case STRING, VARCHAR, CHAR, BINARY -> new TextParser(type);
                    case DATE -> new DateParser(new TimeReader(syntax));
                    case TIMESTAMP -> new TimestampParser(new TimeReader(syntax));
                    case LIST ->
                        type.getChildren().get(0).getCategory().isPrimitive()
                                ? of(type.getChildren().get(0), syntax)
                                        .map(items -> new ListParser(items, syntax.listDelimiter()))
                                        .orElse(null)
                                : null;
                    default -> null;
                });
    }

    static String nameOf(TypeDescription type) {
        return type.toString().toUpperCase(Locale.ROOT);
    }
}
