package dev.daybook.validate;

import dev.daybook.config.CsvFormat;
import dev.daybook.source.csv.DecodedFile;
import dev.daybook.source.csv.FileRejectedException;
import java.io.IOException;
import java.util.Map;

/** Reads the columns of a file that its table does not have. */
public final class UnknownColumns {
    private UnknownColumns() {}

    /** The headings, by the index of their field. There are none if the header is at fault. */
    public static Map<Integer, String> headings(FeedSchema schema, ValidationRequest request) throws IOException {
        try (DecodedFile source = request.open(schema.feed().format())) {
            return new HeaderDetector(schema, request)
                    .find(new FilePreview(source, schema.feed().format()))
                    .unknown();
        } catch (FileRejectedException refusal) {
            return Map.of();
        }
    }

    /** Passes on each of their cells with the index of its field. The file must be valid. */
    public static void forEachCell(FeedSchema schema, ValidationRequest request, CellVisitor visitor)
            throws IOException {
        CsvFormat format = schema.feed().format();
        try (DecodedFile source = request.open(format)) {
            FilePreview head = new FilePreview(source, format);
            ColumnMapping layout = new HeaderDetector(schema, request).find(head);
            head.forEachRow(
                    layout.dialect(),
                    layout.firstDataLine(),
                    (block, record, fields) -> layout.unknown().keySet().stream()
                            .filter(field -> field < fields.count())
                            .forEach(field -> visitor.visit(field, fields.text(field), fields.isTyped(field))));
        }
    }

    public interface CellVisitor {
        void visit(int field, String text, boolean isTyped);
    }
}
