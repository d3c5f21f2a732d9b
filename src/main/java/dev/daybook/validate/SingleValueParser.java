package dev.daybook.validate;

import dev.daybook.base.DaybookException;
import dev.daybook.base.MessageText;
import dev.daybook.config.Column;
import dev.daybook.config.ColumnRules;
import dev.daybook.config.DatePattern;
import dev.daybook.config.Feed;
import dev.daybook.validate.types.CellParser;
import dev.daybook.validate.types.CellSyntax;
import dev.daybook.validate.types.FormatEvidence;
import dev.daybook.validate.types.KeyHasher;
import java.time.LocalDate;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** Reads single values of a column's type, outside the stream of rows. */
final class SingleValueParser {
    private final FeedSchema schema;
    private final Column column;
    private final TypeDescription type;
    private final CellParser plain;
    private final CellParser asSent;
    private @Nullable ColumnVector reused;

    SingleValueParser(FeedSchema schema, int index) {
        this.schema = schema;
        this.column = schema.columns().get(index);
        this.type = schema.row().getChildren().get(index);
        this.plain = plainCells();
        this.asSent = cells(syntax(null, FormatEvidence.open()));
        ColumnRules rules = schema.feed().rules(column.name());
        Stream.concat(Stream.of(rules.minimum(), rules.maximum()), rules.allowed().stream())
                .filter(Objects::nonNull)
                .forEach(this::constant);
        if (!isTime()
                && rules.format().times().stream().anyMatch(format -> !isText() || !(format instanceof DatePattern))) {
            throw DaybookException.usage(rules.where() + "this format is for dates and times, but " + column.name()
                    + " is " + column.type() + ".");
        }
        if (rules.format().isForNumbers() && (isTime() || isText())) {
            throw DaybookException.usage(rules.where() + "decimal, negative and percentages are for numbers, but "
                    + column.name() + " is " + column.type() + ".");
        }
        if (!asSent.isNumber()
                && schema.feed().format().trailers().stream()
                        .anyMatch(trailer -> trailer.sumFields().containsKey(column.name()))) {
            throw DaybookException.usage(
                    schema.feed().source() + ": sumFields names " + column.name() + ", which is not a number.");
        }
    }

    /** In a column with matchesDate, a two-digit year is the one nearest to the file's date. */
    CellSyntax syntax(@Nullable LocalDate fileDate, FormatEvidence evidence) {
        Feed feed = schema.feed();
        ColumnRules rules = feed.rules(column.name());
        Integer yearsFrom = rules.format().yearsFrom();
        if (yearsFrom == null && rules.matchesDate()) {
            yearsFrom = fileDate == null ? 2000 : fileDate.getYear() - 50;
        }
        return new CellSyntax(
                column.name(),
                rules.format(),
                feed.nulls(column.name()),
                feed.format().listDelimiter(),
                feed.format().locale(),
                yearsFrom,
                false,
                evidence);
    }

    CellParser plainCells() {
        return cells(CellSyntax.plain(schema.feed().format().listDelimiter()));
    }

    CellParser cells(CellSyntax syntax) {
        return CellParser.of(type, syntax).orElseThrow(() -> schema.unsupported(column));
    }

    boolean isTime() {
        return column.type().matches("(array<)?(date|timestamp)>?");
    }

    boolean isText() {
        return asSent.keepsPadding();
    }

    ColumnVector vector() {
        VectorizedRowBatch batch = type.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, 1);
        return batch.cols[0];
    }

    /** Allocated on first use, because a text vector takes 16 KB and most columns of a wide table never need one. */
    private ColumnVector scratch() {
        if (reused == null) {
            reused = vector();
        }
        reused.reset();
        reused.init();
        return reused;
    }

    /** Parses a value from the feed's YAML file into row 0 of a new vector. */
    ColumnVector constant(String text) {
        ColumnVector vector = vector();
        String fault = plain.read(text, vector, 0);
        if (fault != null) {
            throw DaybookException.usage(schema.where(column.name()) + MessageText.quoted(text) + " " + fault + ".");
        }
        return vector;
    }

    /** Empty if the column cannot hold the value. */
    Optional<long[]> fingerprint(String plainText) {
        ColumnVector scratch = scratch();
        if (plain.read(plainText, scratch, 0) != null) {
            return Optional.empty();
        }
        KeyHasher key = new KeyHasher();
        plain.identify(scratch, 0, key);
        return Optional.of(key.fingerprint());
    }

    /** Whether a cell is valid for this column's type. The feed's rules for the column are not checked. */
    boolean accepts(String cell) {
        return schema.feed().nulls(column.name()).contains(cell) || asSent.read(cell, scratch(), 0) == null;
    }
}
