package dev.daybook.validate;

import dev.daybook.validate.types.CellParser;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** The approximate sum of each numeric column of the good rows. Each reading thread has its own instance. */
final class ColumnSums {
    private final ColumnReader[] columns;
    private final double[] sums;
    private final long[] addends;

    ColumnSums(ColumnReader[] columns) {
        this.columns = columns;
        sums = new double[columns.length];
        addends = new long[columns.length];
    }

    void add(VectorizedRowBatch batch) {
        for (int column = 0; column < columns.length; column++) {
            CellParser cells = columns[column].cells;
            ColumnVector vector = batch.cols[column];
            double sum = 0;
            for (int row = 0; cells.isNumber() && row < batch.size; row++) {
                double value = vector.isNull[row] ? 0 : cells.approximate(vector, row);
                sum += value;
                addends[column] += value == 0 ? 0 : 1;
            }
            sums[column] += sum;
        }
    }

    void merge(ColumnSums other) {
        for (int column = 0; column < columns.length; column++) {
            sums[column] += other.sums[column];
            addends[column] += other.addends[column];
        }
    }

    boolean isNumber(int column) {
        return columns[column].cells.isNumber();
    }

    double sum(int column) {
        return sums[column];
    }

    /** How many values other than zero went into the sum. */
    long addends(int column) {
        return addends[column];
    }
}
