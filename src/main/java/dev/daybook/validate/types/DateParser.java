package dev.daybook.validate.types;

import java.time.LocalDate;
import java.time.LocalTime;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.jspecify.annotations.Nullable;

final class DateParser extends LongBackedParser {
    private final TimeReader time;

    DateParser(TimeReader time) {
        this.time = time;
    }

    @Override
    public @Nullable String read(char[] text, int start, int end, ColumnVector vector, int row) {
        String fault = time.read(text, start, end, false);
        if (fault != null) {
            return fault;
        }
        // Otherwise the ORC writer assumes the Julian calendar, and shifts dates before 1582.
        ((DateColumnVector) vector).setUsingProlepticCalendar(true);
        set(vector, row, time.value().toLocalDate().toEpochDay());
        return time.value().toLocalTime().equals(LocalTime.MIDNIGHT) ? null : TimeReader.HAS_TIME;
    }

    @Override
    public String print(ColumnVector vector, int row) {
        return LocalDate.ofEpochDay(get(vector, row)).toString();
    }
}
