package dev.daybook.source.csv;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.CharArrayReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** A run of whole records, which can be parsed apart from the rest of the file. */
public final class RecordBlock {
    /** How a record departs from RFC 4180. */
    public enum Form {
        PLAIN,
        /** It has escapes, padding around quotes, or a separator of several characters. */
        LOOSE,
        /** It has a quote that neither opens nor closes a field, so its fields cannot be determined. */
        BROKEN
    }

    /** Takes each record's number within the block, and its fields. */
    public interface Visitor {
        void visit(int record, Fields fields) throws IOException;
    }

    private final Dialect dialect;
    private final char[] text;
    private final long firstLine;
    private int[] starts = new int[1024];
    private int[] ends = new int[1024];
    private int[] lineOffsets = new int[1024];
    private final Map<Integer, Form> irregular = new HashMap<>();
    private int count;
    private int length;

    RecordBlock(Dialect dialect, char[] text, long firstLine) {
        this.dialect = dialect;
        this.text = text;
        this.firstLine = firstLine;
    }

    /** Adds a record. {@code next} is the position after its line ending. */
    void add(int end, int next, long line, Form form) {
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, 4 * count);
            ends = Arrays.copyOf(ends, 4 * count);
            lineOffsets = Arrays.copyOf(lineOffsets, 4 * count);
        }
        if (form != Form.PLAIN) {
            irregular.put(count, form);
        }
        starts[count] = length;
        ends[count] = end;
        lineOffsets[count++] = (int) (line - firstLine);
        length = next;
    }

    public int count() {
        return count;
    }

    public int length() {
        return length;
    }

    public long line(int record) {
        return firstLine + lineOffsets[record];
    }

    public Form form(int record) {
        return irregular.isEmpty() ? Form.PLAIN : irregular.getOrDefault(record, Form.PLAIN);
    }

    /** A record as it was sent, without its line end. */
    public String raw(int record) {
        return dialect.isWorkbook() ? stored(record).replace(String.valueOf(Dialect.TYPED), "") : stored(record);
    }

    private String stored(int record) {
        return new String(text, starts[record], ends[record] - starts[record]);
    }

    /** Whether the file ends inside this record's line. */
    public boolean lacksLineEnd(int record) {
        return record == count - 1 && ends[record] == length;
    }

    /** The text from a line to the block's end. */
    public CharBuffer textFrom(long line) {
        int start = IntStream.range(0, count)
                .filter(record -> line(record) >= line)
                .map(record -> starts[record])
                .findFirst()
                .orElse(length);
        return CharBuffer.wrap(text, start, length - start);
    }

    /** Parses every record. A broken one has no fields. */
    public void forEach(Visitor visitor) throws IOException {
        Reader strict = irregular.isEmpty()
                ? new CharArrayReader(text, 0, length)
                : new StringReader(
                        IntStream.range(0, count).mapToObj(this::strict).collect(joining()));
        parse(strict, visitor);
    }

    public List<String> fields(int record) throws IOException {
        List<String> texts = new ArrayList<>();
        parse(new StringReader(strict(record)), (only, fields) -> texts.addAll(fields.texts()));
        return texts;
    }

    private void parse(Reader strict, Visitor visitor) throws IOException {
        try (CsvReader<Fields> reader = CsvReader.builder()
                .fieldSeparator(dialect.delimiter().charAt(0))
                .quoteCharacter(dialect.quote())
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .build(new Fields(dialect), strict)) {
            int record = 0;
            for (Fields fields : reader) {
                visitor.visit(record++, fields);
            }
        }
    }

    private String strict(int record) {
        return switch (form(record)) {
                    case PLAIN -> stored(record);
                    case LOOSE -> quoteEveryField(starts[record], ends[record]);
                    case BROKEN -> "";
                }
                + "\n";
    }

    /**
     * Rewrites a record as strict CSV, because FastCSV has no escape character, and its parser that allows padding
     * around quotes and long separators is slow.
     */
    private String quoteEveryField(int start, int end) {
        String quote = String.valueOf(dialect.quote());
        StringJoiner record = new StringJoiner(dialect.delimiter().substring(0, 1));
        for (int at = start; at <= end; at += dialect.delimiter().length()) {
            while (at < end && dialect.isPadding(text[at])) {
                at++;
            }
            boolean inQuotes = at < end && text[at] == dialect.quote();
            StringBuilder value = new StringBuilder();
            int kept = 0;
            for (at += inQuotes ? 1 : 0; at < end && (inQuotes || !dialect.delimitsAt(text, at, end)); at++) {
                char c = text[at];
                boolean escapes = at + 1 < end
                        && (c == dialect.escape()
                                ? dialect.isEscapable(text[at + 1])
                                : inQuotes && c == dialect.quote() && text[at + 1] == c);
                if (inQuotes && c == dialect.quote() && !escapes) {
                    inQuotes = false;
                    continue;
                }
                value.append(escapes ? text[++at] : c);
                kept = inQuotes || escapes || !dialect.isPadding(c) ? value.length() : kept;
            }
            record.add(quote + value.substring(0, kept).replace(quote, quote + quote) + quote);
        }
        return record.toString();
    }
}
