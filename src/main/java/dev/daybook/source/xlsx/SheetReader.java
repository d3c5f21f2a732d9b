package dev.daybook.source.xlsx;

import static java.util.stream.Collectors.joining;

import dev.daybook.base.MessageText;
import dev.daybook.config.YamlText;
import dev.daybook.source.ForeignFormat;
import dev.daybook.source.ZipReader;
import dev.daybook.source.csv.FileRejectedException;
import dev.daybook.source.csv.Limits;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.io.function.IOSupplier;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/**
 * One sheet of a workbook as CSV text, a row at a time. Each row keeps its number as a record's, and {@link CellText}
 * says how cells are written.
 */
public final class SheetReader extends Reader {
    private static final int MOST_ROWS = 1 << 20;

    private final ReadableWorkbook workbook;
    private final CellText cells;
    private final Stream<Row> sheet;
    private final Iterator<Row> rows;
    private final StringBuilder text = new StringBuilder();
    private int position;
    private int lastRow;

    /** The name may be a number from 1. Without one, it reads the only visible sheet that has data. */
    public static SheetReader open(Path file, @Nullable String name) throws IOException {
        ReadingOptions options = new ReadingOptions(verify(file), false);
        ReadableWorkbook workbook = reading(() -> new ReadableWorkbook(file.toFile(), options));
        try {
            return new SheetReader(
                    workbook, reading(() -> choose(workbook, name).openStream()));
        } catch (RuntimeException e) {
            workbook.close();
            throw e;
        }
    }

    private SheetReader(ReadableWorkbook workbook, Stream<Row> sheet) {
        this.workbook = workbook;
        this.cells = new CellText(workbook.isDate1904());
        this.sheet = sheet;
        this.rows = sheet.iterator();
    }

    /** The library checks neither sizes nor checksums. Returns whether the workbook has number formats. */
    private static boolean verify(Path file) throws IOException {
        try (ZipReader zip = new ZipReader(file)) {
            List<ZipArchiveEntry> parts = zip.members();
            if (parts.stream().noneMatch(part -> part.getName().matches("(?i)xl/workbook\\d*\\.xml"))) {
                throw new FileRejectedException(
                        0,
                        ForeignFormat.sentence(
                                parts.stream().anyMatch(part -> part.getName().matches("mimetype|xl/workbook.bin"))
                                        ? "an .ods or .xlsb spreadsheet; save it as .xlsx or CSV"
                                        : "a zip file under another name; name it .zip"));
            }
            if (parts.stream()
                    .anyMatch(part -> !part.getName().contains("worksheets/")
                            && part.getName().endsWith(".xml")
                            && part.getSize() > Limits.WORKBOOK_TEXT_MB << 20)) {
                throw new FileRejectedException(
                        0,
                        "the workbook has more than " + Limits.WORKBOOK_TEXT_MB
                                + " MB of different texts, which is the limit; save it as CSV");
            }
            for (ZipArchiveEntry part : parts) {
                zip.copy(part, OutputStream.nullOutputStream());
            }
            return parts.stream().anyMatch(part -> part.getName().equalsIgnoreCase("xl/styles.xml"));
        }
    }

    private static Sheet choose(ReadableWorkbook workbook, @Nullable String name) {
        List<Sheet> fitting = workbook.getSheets()
                .filter(sheet -> name == null
                        ? sheet.getVisibility() == SheetVisibility.VISIBLE && hasData(sheet)
                        : sheet.getName().strip().equalsIgnoreCase(name.strip()))
                .toList();
        if (fitting.isEmpty() && name != null && name.matches("[1-9]\\d?")) {
            fitting = workbook.getSheet(Integer.parseInt(name) - 1).stream().toList();
        }
        if (name != null && fitting.isEmpty()) {
            throw new FileRejectedException(
                    0,
                    "the workbook has no sheet " + MessageText.quoted(name) + ", only "
                            + names(workbook.getSheets().toList()) + "; rename the one that holds the rows");
        }
        if (fitting.size() > 1) {
            throw new FileRejectedException(
                    0,
                    "the sheets " + names(fitting)
                            + " all have data; give the feed the name or number of the one to load, as in sheet: "
                            + YamlText.quoted(fitting.getFirst().getName()));
        }
        return fitting.isEmpty() ? workbook.getFirstSheet() : fitting.getFirst();
    }

    private static String names(List<Sheet> sheets) {
        return sheets.stream()
                .limit(20)
                .map(sheet -> MessageText.quoted(sheet.getName()))
                .collect(joining(", "));
    }

    private static boolean hasData(Sheet sheet) {
        try (Stream<Row> rows = reading(sheet::openStream)) {
            return rows.flatMap(Row::stream)
                    .anyMatch(cell -> cell != null && !cell.getText().isBlank());
        }
    }

    /** The library answers a malformed workbook with all kinds of exception. */
    private static <T> T reading(IOSupplier<T> step) {
        try {
            return step.get();
        } catch (FileRejectedException refusal) {
            throw refusal;
        } catch (IOException | RuntimeException e) {
            throw new FileRejectedException(
                    0,
                    "the workbook cannot be read (" + MessageText.quoted(String.valueOf(e.getMessage()))
                            + "); save it again as an ordinary .xlsx, or as CSV");
        }
    }

    @Override
    public int read(char[] buffer, int offset, int length) {
        if (position == text.length() && !reading(this::nextRow)) {
            return -1;
        }
        int count = Math.min(length, text.length() - position);
        text.getChars(position, position + count, buffer, offset);
        position += count;
        return count;
    }

    private boolean nextRow() {
        if (!rows.hasNext()) {
            return false;
        }
        Row row = rows.next();
        int number = Math.max(lastRow + 1, Math.min(row.getRowNum(), MOST_ROWS));
        position = 0;
        text.setLength(0);
        text.repeat('\n', number - lastRow - 1);
        lastRow = number;
        // Cells that are only formatted can reach far to the right, so the separators wait for a value.
        int written = 0;
        for (Cell cell : row) {
            String value = cell == null ? "" : cells.of(cell);
            if (!value.isEmpty()) {
                text.repeat(',', cell.getColumnIndex() - written).append(value);
                written = cell.getColumnIndex();
            }
        }
        text.append('\n');
        return true;
    }

    @Override
    public void close() throws IOException {
        try (workbook) {
            sheet.close();
        }
    }
}
