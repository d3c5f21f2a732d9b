package dev.daybook.validate;

import dev.daybook.base.MessageText;
import dev.daybook.config.Conventions;
import dev.daybook.config.Conventions.Aspect;
import dev.daybook.config.Trailer;
import dev.daybook.config.ValueFormat;
import dev.daybook.source.csv.Fields;
import dev.daybook.source.csv.FileRejectedException;
import dev.daybook.source.csv.Limits;
import dev.daybook.source.csv.RecordBlock;
import dev.daybook.source.csv.ValidationError;
import dev.daybook.validate.types.FormatEvidence.Interpretation;
import dev.daybook.validate.types.NumberReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Finds the trailers that a feed declares, and checks them against the rows. Each reading thread has its own instance. */
final class TrailerValidator {
    private final FeedSchema schema;
    private final ColumnReader[] columns;
    private final List<Trailer> declared;
    private final Map<Trailer, FilePreview.Line> trailers = new HashMap<>();
    private final int[] controlled;
    private final BigDecimal[] controlSums;
    private long firstRowLine = Long.MAX_VALUE;
    private long lastRowLine;

    TrailerValidator(FeedSchema schema, ColumnReader[] columns) {
        this.schema = schema;
        this.columns = columns;
        declared = schema.feed().format().trailers();
        controlled = declared.stream()
                .flatMap(trailer -> trailer.sumFields().keySet().stream())
                .distinct()
                .mapToInt(schema::indexOf)
                .toArray();
        controlSums = Collections.nCopies(columns.length, BigDecimal.ZERO).toArray(BigDecimal[]::new);
    }

    static boolean matches(Trailer trailer, RecordBlock block, int record, Fields fields) {
        String start = trailer.startsWith();
        int count = Math.min(fields.count(), Limits.COLUMNS);
        return (start.isEmpty()
                        || fields.text(0).regionMatches(true, 0, start, 0, start.length())
                        || block.raw(record).startsWith(start))
                && (trailer.label().isEmpty() || hasLabel(trailer.label(), fields, count))
                && (trailer.emptyFields().isEmpty()
                        || trailer.emptyFields().stream()
                                .allMatch(field -> field > count || fields.isEmpty(field - 1)));
    }

    private static boolean hasLabel(String label, Fields fields, int count) {
        for (int field = 0; field < count; field++) {
            if (fields.end(field) - fields.start(field) >= label.length()
                    && Character.toLowerCase(fields.chars()[fields.start(field)])
                            == Character.toLowerCase(label.charAt(0))
                    && (fields.text(field).equalsIgnoreCase(label)
                            || labelOf(fields.text(field)).equalsIgnoreCase(label))) {
                return true;
            }
        }
        return false;
    }

    /** A cell's text without the numbers and punctuation at its end. */
    static String labelOf(String cell) {
        return StringUtils.stripEnd(cell, "0123456789 :=.,/-");
    }

    boolean takesAsTrailer(RecordBlock block, int record, Fields fields) {
        for (int i = 0; i < declared.size(); i++) {
            if (matches(declared.get(i), block, record, fields)) {
                keep(declared.get(i), new FilePreview.Line(block.line(record), block.raw(record), fields.texts()));
                return true;
            }
        }
        return false;
    }

    private void keep(Trailer trailer, FilePreview.Line line) {
        FilePreview.Line other = trailers.put(trailer, line);
        if (other != null) {
            throw refusal(
                    line,
                    "this line and line " + other.number() + " both look like the trailer " + trailer.description()
                            + ", but only one can be; describe the trailer more narrowly");
        }
    }

    /** Records a data row, good or bad. If it had the right number of cells, they are at the end of the batch. */
    void sawRow(long line, @Nullable VectorizedRowBatch batch) {
        firstRowLine = Math.min(firstRowLine, line);
        lastRowLine = line;
        for (int column : controlled) {
            if (batch != null && !batch.cols[column].isNull[batch.size]) {
                controlSums[column] = controlSums[column].add(
                        new BigDecimal(columns[column].cells.print(batch.cols[column], batch.size)));
            }
        }
    }

    /** Adds the results of another thread that read part of the same file. */
    void merge(TrailerValidator other) {
        other.trailers.forEach(this::keep);
        for (int column = 0; column < columns.length; column++) {
            controlSums[column] = controlSums[column].add(other.controlSums[column]);
        }
        firstRowLine = Math.min(firstRowLine, other.firstRowLine);
        lastRowLine = Math.max(lastRowLine, other.lastRowLine);
    }

    /** Checks the trailers at the end of the file, whose numbers were read as {@code conventions} says. */
    void check(long rowsRead, Conventions conventions) {
        for (Trailer trailer : declared) {
            FilePreview.Line line = trailers.get(trailer);
            if (line != null) {
                check(trailer, line, rowsRead, conventions);
            } else if (!trailer.optional()) {
                throw new FileRejectedException(
                        0,
                        "there is no trailer " + trailer.description()
                                + ", so the file may be truncated; send it again");
            }
        }
    }

    private void check(Trailer trailer, FilePreview.Line line, long rowsRead, Conventions conventions) {
        if (line.number() > firstRowLine && line.number() < lastRowLine) {
            throw refusal(
                    line,
                    "rows follow the trailer, up to line " + lastRowLine
                            + "; if they are not data, add skip patterns for them");
        }
        if (trailer.countField() != null) {
            String stated = cell(line, trailer.countField());
            if (!states(
                    stated.replaceFirst("^\\D+", ""),
                    BigDecimal.valueOf(rowsRead),
                    ValueFormat.NONE,
                    List.of(Interpretation.values()))) {
                throw mismatch(
                        line,
                        "the trailer's row count is " + MessageText.quoted(stated) + ", but the file has " + rowsRead);
            }
        }
        trailer.sumFields().forEach((column, field) -> {
            BigDecimal sum = controlSums[schema.indexOf(column)];
            List<Interpretation> marks = conventions
                    .get(Aspect.READING, column)
                    .flatMap(text -> Interpretation.parse(text, false))
                    .map(List::of)
                    .orElse(List.of(Interpretation.values()));
            if (!states(cell(line, field), sum, schema.feed().rules(column).format(), marks)) {
                throw mismatch(
                        line,
                        "the trailer's control total for " + column + " is " + MessageText.quoted(cell(line, field))
                                + ", but the rows add up to " + sum.toPlainString());
            }
        });
    }

    private static String cell(FilePreview.Line line, int field) {
        return field <= line.fields().size() ? line.fields().get(field - 1).strip() : "";
    }

    /** A total with two or more decimals may have been rounded to them. */
    private static boolean states(String stated, BigDecimal actual, ValueFormat format, List<Interpretation> marks) {
        return NumberReader.readings(stated, format, marks)
                .anyMatch(value -> value.compareTo(
                                value.scale() < 2 ? actual : actual.setScale(value.scale(), RoundingMode.HALF_UP))
                        == 0);
    }

    private static FileRejectedException mismatch(FilePreview.Line line, String difference) {
        return refusal(
                line,
                difference
                        + "; if rows are missing or changed, have it sent again, and if they hold subtotals, skip those");
    }

    private static FileRejectedException refusal(FilePreview.Line line, String reason) {
        return new FileRejectedException(new ValidationError(line.number(), "", line.raw(), reason));
    }
}
