package dev.daybook.source.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import dev.daybook.source.Padding;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/** The fields of the record just parsed, without padding outside quotes. One buffer is reused for every record. */
public final class Fields extends CsvCallbackHandler<Fields> {
    private char[] chars = new char[1024];
    private int[] ends = new int[64];
    private boolean[] typed = new boolean[64];
    private int count;
    private final boolean isWorkbook;

    Fields(Dialect dialect) {
        isWorkbook = dialect.isWorkbook();
    }

    /** Whether a workbook stores the field as a number or date. */
    public boolean isTyped(int field) {
        return typed[field];
    }

    /** Restores the empty cells that a workbook leaves out at the end of a row. */
    public void fillTo(int width) {
        while (isWorkbook && count < width) {
            addField(chars, 0, 0, true);
        }
    }

    /** Returns the number of fields. Those beyond the column limit are counted but not stored. */
    public int count() {
        return count;
    }

    public char[] chars() {
        return chars;
    }

    public int start(int field) {
        return field == 0 ? 0 : ends[field - 1];
    }

    public int end(int field) {
        return ends[field];
    }

    public boolean isEmpty(int field) {
        return start(field) == end(field);
    }

    public String text(int field) {
        return new String(chars, start(field), end(field) - start(field));
    }

    public List<String> texts() {
        return IntStream.range(0, Math.min(count, Limits.COLUMNS + 1))
                .mapToObj(this::text)
                .toList();
    }

    /** Whether it holds nothing but separators, padding and the end-of-file mark of DOS. */
    public boolean isBlank() {
        int length = start(Math.min(count, Limits.COLUMNS + 1));
        for (int i = 0; i < length; i++) {
            if (!Padding.matches(chars[i]) && chars[i] != '\u001A') {
                return false;
            }
        }
        return true;
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
        if (count > Limits.COLUMNS) {
            count++;
            return;
        }
        int from = offset;
        int to = offset + length;
        while (!quoted && from < to && Padding.matches(buffer[from])) {
            from++;
        }
        while (!quoted && from < to && Padding.matches(buffer[to - 1])) {
            to--;
        }
        if (to - from > 2 && buffer[from] == '=' && isQuotedText(buffer, from + 1, to)) {
            from += 2;
            to--;
        }
        int start = start(count);
        if (start + to - from > chars.length) {
            chars = Arrays.copyOf(chars, Math.max(2 * chars.length, start + to - from));
        }
        if (count == ends.length) {
            ends = Arrays.copyOf(ends, 2 * count);
            typed = Arrays.copyOf(typed, 2 * count);
        }
        typed[count] = isWorkbook && length > 0 && buffer[offset + length - 1] == Dialect.TYPED;
        System.arraycopy(buffer, from, chars, start, to - from);
        ends[count++] = start + to - from;
    }

    /** Exports write ="0012" to keep a spreadsheet from dropping the zeros. */
    private static boolean isQuotedText(char[] buffer, int from, int to) {
        return buffer[from] == '"' && ArrayUtils.indexOf(buffer, '"', from + 1) == to - 1;
    }

    @Override
    protected void beginRecord(long line) {
        count = 0;
    }

    @Override
    protected Fields buildRecord() {
        return this;
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return count;
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {}

    @Override
    protected void setEmpty() {}
}
