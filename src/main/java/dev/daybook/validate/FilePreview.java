package dev.daybook.validate;

import dev.daybook.config.CsvFormat;
import dev.daybook.source.ForeignFormat;
import dev.daybook.source.csv.DecodedFile;
import dev.daybook.source.csv.Dialect;
import dev.daybook.source.csv.Fields;
import dev.daybook.source.csv.FileRejectedException;
import dev.daybook.source.csv.RecordBlock;
import dev.daybook.source.csv.RecordScanner;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The start of a file, split by each delimiter that it might have. */
public final class FilePreview {
    private static final int LENGTH = 1 << 18;
    static final int RECORDS = 200;
    private static final Pattern SEP_LINE = Pattern.compile("(?i)\"?sep=([^\\r\\n])\"?[,;\\t]*[\\r\\n]");
    private static final Pattern MARKUP = Pattern.compile("(?i)\\s*<(!doctype|html|\\?xml|table)");

    public record Line(long number, String raw, List<String> fields) {
        /** Counts the fields up to the last one that is not empty. */
        public int filledWidth() {
            return IntStream.range(0, fields.size())
                            .filter(field -> !fields.get(field).isBlank())
                            .max()
                            .orElse(-1)
                    + 1;
        }
    }

    /**
     * The first records that are neither blank nor skipped.
     *
     * @param broken those among them that a stray quote leaves without fields
     * @param refusal the error that ended them, if any
     */
    public record Split(
            Dialect dialect,
            List<Line> lines,
            List<Line> broken,
            @Nullable FileRejectedException refusal) {}

    private final CsvFormat format;
    private final Charset charset;
    private final String text;
    private final Reader whole;
    private final boolean isWorkbook;
    private final @Nullable String declaredDelimiter;

    public FilePreview(DecodedFile source, CsvFormat format) throws IOException {
        this.format = format;
        this.charset = source.charset();
        isWorkbook = source.isWorkbook();
        whole = new BufferedReader(source.text());
        whole.mark(LENGTH + 1);
        char[] start = new char[LENGTH];
        text = new String(start, 0, IOUtils.read(whole, start));
        whole.reset();
        if (StringUtils.countMatches(StringUtils.left(text, 400), '\0') * 4 > Math.min(400, text.length())) {
            throw new FileRejectedException(
                    1,
                    "the file is full of NUL bytes, so it is damaged or is UTF-16 without a byte-order mark; for the latter, give daybook load or reload the option --encoding UTF-16LE");
        }
        if (MARKUP.matcher(text).lookingAt()) {
            throw new FileRejectedException(
                    1,
                    ForeignFormat.sentence(
                            "HTML or XML, such as a web page or a spreadsheet under another name; save it as CSV"));
        }
        Matcher sep = SEP_LINE.matcher(text);
        declaredDelimiter = sep.lookingAt() && Dialect.of(sep.group(1), format).isConsistent() ? sep.group(1) : null;
    }

    /** Returns a scanner over the whole file, starting again from its first line. */
    RecordScanner scanner(Dialect dialect) {
        return new RecordScanner(whole, dialect, charset);
    }

    public interface RowVisitor {
        void visit(RecordBlock block, int record, Fields fields);
    }

    /** Reads the whole file from a line on, leaving out what is blank, skipped or a trailer. It checks nothing. */
    public void forEachRow(Dialect dialect, long firstLine, RowVisitor visitor) throws IOException {
        RecordScanner scanner = scanner(dialect);
        for (RecordBlock next = scanner.next(); next != null; next = scanner.next()) {
            RecordBlock block = next;
            block.forEach((record, fields) -> {
                if (block.line(record) >= firstLine
                        && !fields.isBlank()
                        && !isSkipped(format, block, record)
                        && format.trailers().stream()
                                .noneMatch(trailer -> TrailerValidator.matches(trailer, block, record, fields))) {
                    visitor.visit(block, record, fields);
                }
            });
        }
    }

    long firstLine() {
        return declaredDelimiter == null ? 1 : 2;
    }

    /** {@code earlier} is the separator that the file was read with before, which a new one in the feed does not undo. */
    public List<Split> splits(Optional<String> earlier) throws IOException {
        List<String> given = declaredDelimiter != null
                ? List.of(declaredDelimiter)
                : Stream.ofNullable(format.delimiter())
                        .flatMap(feeds -> Stream.concat(Stream.of(feeds), earlier.stream()))
                        .distinct()
                        .toList();
        List<Split> splits = new ArrayList<>();
        for (Dialect dialect : isWorkbook ? List.of(Dialect.WORKBOOK) : DialectCandidates.of(text, format, given)) {
            splits.add(split(dialect));
        }
        return splits;
    }

    /** Rejects a text that is in another format. Call it only if no separator splits the text. */
    public void refuseOtherFormat() {
        ForeignFormat.ofText(text).ifPresent(reason -> {
            throw new FileRejectedException(0, reason);
        });
    }

    private Split split(Dialect dialect) throws IOException {
        List<Line> lines = new ArrayList<>();
        List<Line> broken = new ArrayList<>();
        RecordScanner scanner = new RecordScanner(new StringReader(text), dialect, charset);
        try {
            for (RecordBlock block = scanner.next();
                    block != null;
                    block = lines.size() < RECORDS ? scanner.next() : null) {
                RecordBlock current = block;
                block.forEach((record, fields) -> {
                    boolean isBroken = current.form(record) == RecordBlock.Form.BROKEN;
                    boolean cutOff = text.length() == LENGTH && current.lacksLineEnd(record) && !lines.isEmpty();
                    if (lines.size() < RECORDS
                            && current.line(record) >= firstLine()
                            && !cutOff
                            && (isBroken || !fields.isBlank())
                            && !isSkipped(format, current, record)) {
                        (isBroken ? broken : lines)
                                .add(new Line(current.line(record), current.raw(record), fields.texts()));
                    }
                });
            }
            return new Split(dialect, lines, broken, null);
        } catch (FileRejectedException refusal) {
            return new Split(dialect, lines, broken, refusal);
        }
    }

    static boolean isSkipped(CsvFormat format, RecordBlock block, int record) {
        if (format.skip().isEmpty()) {
            return false;
        }
        String raw = block.raw(record);
        return format.skip().stream()
                .anyMatch(pattern -> PatternGuard.test(pattern.matcher(""), raw, Matcher::find, block.line(record)));
    }
}
