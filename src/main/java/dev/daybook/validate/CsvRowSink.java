package dev.daybook.validate;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.daybook.validate.types.CellParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Writes rows as plain CSV, exactly as they would load: NULL is empty, and the empty text is "". */
public record CsvRowSink(FeedSchema schema, Path file) implements RowSink.Factory {
    @Override
    public boolean needsOrder() {
        return true;
    }

    @Override
    public RowSink open(int lane) throws IOException {
        List<CellParser> printers =
                schema.probes().stream().map(SingleValueParser::plainCells).toList();
        CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .build(file);
        csv.writeRecord(schema.row().getFieldNames());
        return new RowSink() {
            @Override
            public void accept(VectorizedRowBatch rows) {
                for (int row = 0; row < rows.size; row++) {
                    CsvWriter.CsvWriterRecord record = csv.writeRecord();
                    for (int column = 0; column < printers.size(); column++) {
                        record.writeField(
                                rows.cols[column].isNull[row]
                                        ? null
                                        : printers.get(column).print(rows.cols[column], row));
                    }
                    record.endRecord();
                }
            }

            @Override
            public void close() throws IOException {
                csv.close();
            }
        };
    }
}
