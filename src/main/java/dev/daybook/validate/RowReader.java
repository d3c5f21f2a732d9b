package dev.daybook.validate;

import static java.util.Objects.requireNonNullElse;

import dev.daybook.config.CsvFormat;
import dev.daybook.source.csv.Fields;
import dev.daybook.source.csv.Limits;
import dev.daybook.source.csv.RecordBlock;
import dev.daybook.source.csv.ValidationError;
import dev.daybook.validate.types.FormatEvidence;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** Turns blocks of records into typed rows. Each reading thread (lane) has its own instance. */
final class RowReader implements Closeable {
    /** The result of reading one block. Bad rows keep their original text. */
    record Outcome(long goodRows, List<String> badRows, List<ValidationError> faults, List<LastRows.Row> lastRows) {}

    final ColumnReader[] columns;
    final TrailerValidator trailers;
    final ColumnSums sums;
    final RowShapeCheck shapes;
    private final boolean guardsTotals;
    private final CsvFormat format;
    private final ColumnMapping layout;
    private final int[] fieldOf;
    private final List<Optional<String>> parts;

    private final RowChecks checks;
    private final UniqueKeys uniqueKeys;
    private final RowSink sink;
    private final VectorizedRowBatch batch;
    private List<ValidationError> faults = new ArrayList<>();
    private List<String> badRows = new ArrayList<>();

    // The block's last rows, in a ring. A bad one is stored as its complement.
    private final int[] lastRecords = new int[LastRows.COUNT];
    private int rowsInBlock;
    private long line;

    RowReader(
            FeedSchema schema,
            ValidationRequest request,
            ColumnMapping layout,
            List<FormatEvidence.Assumption> assumed,
            FingerprintSet keys,
            RowSink sink) {
        this.format = schema.feed().format();
        this.layout = layout;
        this.sink = sink;
        columns = IntStream.range(0, assumed.size())
                .mapToObj(column -> new ColumnReader(
                        schema, column, request, assumed.get(column), layout.mayLack(column), () -> line))
                .toArray(ColumnReader[]::new);
        fieldOf = layout.fields().stream().mapToInt(field -> field).toArray();
        parts = schema.columns().stream()
                .map(column -> request.partFor(column.name()))
                .toList();
        shapes = new RowShapeCheck(schema, layout);
        guardsTotals = format.guardsTotals() && !Suspicion.TOTALS.isOverruled(request);
        checks = new RowChecks(schema, columns);
        uniqueKeys = new UniqueKeys(schema, columns, keys, request.otherKeys());
        trailers = new TrailerValidator(schema, columns);
        sums = new ColumnSums(columns);
        batch = schema.row()
                .createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, columns.length > 200 ? 128 : 1024);
    }

    Outcome read(RecordBlock block) throws IOException {
        faults = new ArrayList<>();
        badRows = new ArrayList<>();
        rowsInBlock = 0;
        block.forEach((record, fields) -> {
            line = block.line(record);
            fields.fillTo(layout.width());
            if (isData(block, record, fields)) {
                lastRecords[rowsInBlock++ % LastRows.COUNT] = readRow(block, record, fields) ? record : ~record;
            }
        });
        flush();
        return new Outcome(
                rowsInBlock - badRows.size(),
                badRows,
                faults,
                IntStream.range(Math.max(0, rowsInBlock - LastRows.COUNT), rowsInBlock)
                        .map(row -> lastRecords[row % LastRows.COUNT])
                        .mapToObj(record -> new LastRows.Row(block, record < 0 ? ~record : record, record >= 0))
                        .toList());
    }

    private boolean isData(RecordBlock block, int record, Fields fields) {
        if (line < layout.firstDataLine() || FilePreview.isSkipped(format, block, record)) {
            return false;
        }
        if (block.form(record) == RecordBlock.Form.BROKEN) {
            return true;
        }
        return fields.isBlank()
                ? isRestOfQuotedValue(block, record)
                : !repeatsHeader(fields) && !trailers.takesAsTrailer(block, record, fields);
    }

    /** A line break among the doubled quotes at the end of a value leaves two quotes on a line of their own. */
    private boolean isRestOfQuotedValue(RecordBlock block, int record) {
        return layout.width() > 1
                && record > 0
                && block.raw(record).equals("\"\"")
                && block.raw(record - 1).endsWith("\"");
    }

    /** Whether a row is a copy of the header, as happens when files are concatenated. */
    private boolean repeatsHeader(Fields fields) {
        FilePreview.Line header = layout.header();
        if (header == null || fields.count() < layout.width()) {
            return false;
        }
        for (int field = 0; field < layout.width(); field++) {
            String name = header.fields().get(field);
            if (fields.end(field) - fields.start(field) != name.length()
                    || !fields.text(field).equalsIgnoreCase(name)) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether the row is good. */
    private boolean readRow(RecordBlock block, int record, Fields fields) throws IOException {
        int earlierFaults = faults.size();
        String misshapen = shapes.fault(block, record, fields);
        if (misshapen == null) {
            readCells(fields);
        }
        trailers.sawRow(line, misshapen == null ? batch : null);
        boolean isBad =
                misshapen != null || faults.size() > earlierFaults || (guardsTotals && TotalsWords.isSubtotal(fields));
        if (isBad) {
            faults.addAll(earlierFaults, faultsOfWholeRow(block.raw(record), fields, misshapen));
        } else {
            checks.check(batch, line, faults);
        }
        if (faults.size() == earlierFaults) {
            uniqueKeys.claim(batch, line).ifPresent(faults::add);
        }
        if (faults.size() > earlierFaults) {
            badRows.add(block.raw(record));
            return false;
        }
        if (++batch.size == batch.getMaxSize()) {
            flush();
        }
        return true;
    }

    /** What a bad row is as a whole, which says more than the faults of its cells. */
    private List<ValidationError> faultsOfWholeRow(String raw, Fields fields, @Nullable String misshapen) {
        List<String> cells = fields.texts();
        boolean isNote = (cells.size() == 1 ? layout.width() > 1 : cells.size() > 2)
                && !cells.getFirst().isEmpty()
                && cells.stream().skip(1).allMatch(String::isEmpty);
        if (TotalsWords.isLabelled(cells) || (fields.count() <= Limits.COLUMNS && TotalsWords.isSubtotal(fields))) {
            return List.of(new ValidationError(line, "", raw, "the row looks like totals", SkipAdvice.ifNotData(raw)));
        }
        if (isNote) {
            return List.of(new ValidationError(
                    line,
                    "",
                    raw,
                    "the row " + requireNonNullElse(misshapen, "has only its first cell")
                            + ", as a title or a note does",
                    SkipAdvice.ifNotData(raw)));
        }
        return misshapen == null ? List.of() : List.of(new ValidationError(line, "", raw, "the row " + misshapen));
    }

    private void readCells(Fields fields) {
        for (int column = 0; column < columns.length; column++) {
            int field = fieldOf[column];
            ColumnReader reader = columns[column];
            boolean present = field != ColumnMapping.ABSENT && field < fields.count();
            String part = present ? null : parts.get(column).orElse(null);
            String fault;
            if (present) {
                fault = reader.read(
                        fields.chars(),
                        fields.start(field),
                        fields.end(field),
                        fields.isTyped(field),
                        batch.cols[column],
                        batch.size);
            } else if (part != null) {
                fault = reader.read(part.toCharArray(), 0, part.length(), false, batch.cols[column], batch.size);
            } else {
                fault = reader.readAbsent(batch.cols[column], batch.size);
            }
            if (fault != null) {
                faults.add(new ValidationError(
                        line, reader.name, present ? fields.text(field) : requireNonNullElse(part, ""), fault));
            }
        }
    }

    private void flush() throws IOException {
        if (batch.size > 0) {
            sums.add(batch);
            sink.accept(batch);
        }
        batch.reset();
    }

    @Override
    public void close() throws IOException {
        sink.close();
    }
}
