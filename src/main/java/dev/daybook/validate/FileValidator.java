package dev.daybook.validate;

import dev.daybook.base.MessageText;
import dev.daybook.config.Conventions;
import dev.daybook.config.Conventions.Aspect;
import dev.daybook.config.CsvFormat;
import dev.daybook.config.Feed;
import dev.daybook.source.csv.DecodedFile;
import dev.daybook.source.csv.FileRejectedException;
import dev.daybook.source.csv.RecordBlock;
import dev.daybook.source.csv.RecordScanner;
import dev.daybook.source.csv.ValidationError;
import dev.daybook.validate.types.FormatEvidence;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** One streaming pass over a file: parses, validates, hashes and hands the good rows to sinks. */
public final class FileValidator {
    private final FeedSchema schema;
    private final Feed feed;
    private final ValidationRequest request;
    private final List<FormatEvidence.Assumption> assumed;
    private final ErrorFileWriter faults;
    private final FingerprintSet keys;
    private final CRC32 firstChecksum = new CRC32();
    private final CRC32C secondChecksum = new CRC32C();
    private ByteBuffer checksummed = ByteBuffer.allocate(0);
    private List<FormatEvidence.Assumption> settled;
    private Writer setAside = Writer.nullWriter();
    private final LastRows lastRows = new LastRows();
    private final Set<Long> firstBadLines = new HashSet<>();
    private boolean hasLineEnd = true;
    private long goodRows;
    private long badRows;

    private FileValidator(FeedSchema schema, ValidationRequest request, List<FormatEvidence.Assumption> assumed)
            throws IOException {
        this.schema = schema;
        this.feed = schema.feed();
        this.request = request;
        this.assumed = assumed;
        this.settled = assumed;
        this.faults = new ErrorFileWriter(request.errors());
        this.keys = new FingerprintSet(request.work());
    }

    /**
     * Validates a file. It is read a second time if its numbers or dates turn out to have a different format than was
     * assumed. Progress is reported in bytes.
     */
    public static ValidationResult read(
            FeedSchema schema, ValidationRequest request, RowSink.Factory sinks, LongConsumer progress)
            throws IOException {
        FileValidator first =
                new FileValidator(schema, request, new ConventionResolver(schema, request).firstAssumptions());
        ValidationResult result = first.run(sinks, progress);
        if (first.settled.equals(first.assumed)) {
            return result;
        }
        result.close();
        return new FileValidator(schema, request, first.settled).run(sinks, progress);
    }

    private ValidationResult run(RowSink.Factory sinks, LongConsumer progress) throws IOException {
        ValidationResult result = null;
        try {
            result = readRows(sinks, progress);
            return result;
        } finally {
            // If the file is accepted, the result owns the keys and closes them.
            if (!(result instanceof ValidationResult.Accepted)) {
                keys.close();
            }
        }
    }

    private ValidationResult readRows(RowSink.Factory sinks, LongConsumer progress) throws IOException {
        try (faults) {
            try (DecodedFile source = request.open(feed.format());
                    ParallelBlockReader lanes = new ParallelBlockReader(this::take);
                    Closeable closesSetAside = () -> setAside.close()) {
                if (!Suspicion.UTF_8.isOverruled(request)) {
                    EncodingCheck.refuseIfUtf8(request.file(), source.charset());
                }
                FilePreview head = new FilePreview(source, feed.format());
                ColumnMapping layout = new HeaderDetector(schema, request).find(head);
                startSetAside(layout, source.charset());
                // Keys need a single thread, because row order decides which of two rows is the duplicate.
                int laneCount = sinks.needsOrder() || !schema.keys().isEmpty()
                        ? 1
                        : ParallelBlockReader.countFor(Files.size(request.file()), schema.orcColumnCount());
                for (int lane = 0; lane < laneCount; lane++) {
                    lanes.add(new RowReader(schema, request, layout, assumed, keys, sinks.open(lane)));
                }
                RecordScanner scanner = head.scanner(layout.dialect());
                for (RecordBlock block = next(scanner, lanes); block != null; block = next(scanner, lanes)) {
                    lanes.submit(block);
                    checksum(block.textFrom(layout.firstDataLine()));
                    progress.accept(source.bytesRead());
                    hasLineEnd = !block.lacksLineEnd(block.count() - 1);
                }
                lanes.drainTo(0);
                return judge(lanes.readers(), layout, source);
            } catch (FileRejectedException refusal) {
                return faults.reject(refusal.fault(), List.of());
            }
        }
    }

    private static @Nullable RecordBlock next(RecordScanner scanner, ParallelBlockReader lanes) throws IOException {
        try {
            return scanner.next();
        } catch (FileRejectedException refusal) {
            // Collect the errors on the earlier lines first, so that they are listed too.
            lanes.drainTo(0);
            throw refusal;
        }
    }

    private void startSetAside(ColumnMapping layout, Charset charset) throws IOException {
        if (feed.maxBadRows().amount().signum() > 0) {
            setAside = Files.newBufferedWriter(request.setAside(), charset);
            setAside.write(charset.equals(request.encoding(feed.format())) ? "" : "\uFEFF");
            setAside.write(layout.header() == null ? "" : layout.header().raw() + "\n");
        }
    }

    private void take(RowReader.Outcome outcome) throws IOException {
        goodRows += outcome.goodRows();
        outcome.lastRows().forEach(lastRows::add);
        badRows += outcome.badRows().size();
        for (ValidationError fault : outcome.faults()) {
            faults.add(fault);
            if (firstBadLines.size() < FilePreview.RECORDS) {
                firstBadLines.add(fault.line());
            }
        }
        for (String row : outcome.badRows()) {
            setAside.append(row).append('\n');
        }
    }

    private void checksum(CharBuffer text) {
        int length = 2 * text.remaining();
        if (checksummed.capacity() < length) {
            checksummed = ByteBuffer.allocate(length + length / 8).order(ByteOrder.LITTLE_ENDIAN);
        }
        checksummed.asCharBuffer().put(text);
        firstChecksum.update(checksummed.array(), 0, length);
        secondChecksum.update(checksummed.array(), 0, length);
    }

    private ValidationResult judge(List<RowReader> lanes, ColumnMapping layout, DecodedFile source) throws IOException {
        long rowsRead = goodRows + badRows;
        ConventionResolver resolver = new ConventionResolver(schema, request);
        settled = resolver.resolve(lanes, assumed);
        RowReader all = lanes.getFirst();
        for (RowReader lane : lanes.subList(1, lanes.size())) {
            all.trailers.merge(lane.trailers);
            all.sums.merge(lane.sums);
        }
        boolean hasTooManyBadRows = !feed.maxBadRows().allows(badRows, rowsRead) || (goodRows == 0 && badRows > 0);
        if (feed.format().guardsTotals() && !Suspicion.TOTALS.isOverruled(request)) {
            TotalsCheck totals =
                    new TotalsCheck(new TotalsDetector(schema, layout, all.sums, resolver.found(), lastRows), rowsRead);
            Optional<TotalsCheck.Refusal> refusal =
                    hasTooManyBadRows ? totals.explaining(badRows) : totals.ofLoadedRows(firstBadLines);
            if (refusal.isPresent()) {
                return faults.reject(refusal.get().fault(), refusal.get().trailers());
            }
        }
        if (hasTooManyBadRows) {
            return rejectBadRows(rowsRead);
        }
        if (rowsRead == 0 && !feed.allowEmpty() && !Suspicion.NO_ROWS.isOverruled(request)) {
            throw new FileRejectedException(
                    0,
                    (layout.header() == null ? "the file is empty; " : "the file has a header but no rows; ")
                            + Suspicion.NO_ROWS.phrase()
                            + ", give it to daybook load --force, or if any day may have none, set allowEmpty: true");
        }
        all.trailers.check(rowsRead, resolver.found());
        if (rowsRead > 0 && feed.format().expectsFinalLineEnd() && !source.isCompressed()) {
            EndingCheck.refuseIfCutOff(request, layout, lastRows.fromEnd().getFirst());
        }
        List<String> notes = new ArrayList<>(faults.summary());
        notes.addAll(layout.notes());
        notes.addAll(resolver.notes());
        if (!source.isWorkbook()
                && !request.encoding(feed.format()).equals(feed.format().encoding())) {
            notes.add(
                    "It was read as " + source.charset() + ", which stays with this delivery. Later files are read as "
                            + feed.format().encoding() + ", until you change encoding in the feed.");
        }
        if (lanes.stream().anyMatch(lane -> lane.shapes.sawUnnamedValue())
                && feed.format().extraColumns() != CsvFormat.ExtraColumns.IGNORE) {
            notes.add("Left out the values after the last heading, whose column has no name.");
        }
        String digest = rowsRead + ":" + Long.toHexString(firstChecksum.getValue() << 32 | secondChecksum.getValue());
        return new ValidationResult.Accepted(
                goodRows, badRows, source.sha256(), digest, keys, conventions(resolver.found(), layout), notes);
    }

    private Conventions conventions(Conventions ofColumns, ColumnMapping layout) {
        Conventions known = ofColumns.over(request.own()).over(request.remembered());
        return layout.dialect().isWorkbook()
                ? known
                : known.with(Aspect.ENCODING, request.encoding(feed.format()).name())
                        .with(Aspect.DELIMITER, layout.dialect().delimiter())
                        .with(Aspect.TRAILING_SEPARATORS, String.valueOf(layout.usualWidth() - layout.width()))
                        .with(Aspect.FINAL_LINE_END, EndingCheck.remembered(request, hasLineEnd));
    }

    private ValidationResult.Rejected rejectBadRows(long rowsRead) {
        return new ValidationResult.Rejected(
                String.format(
                                Locale.ROOT,
                                "%,d of %s %s bad",
                                badRows,
                                MessageText.count(rowsRead, "row"),
                                badRows == 1 ? "is" : "are")
                        + (feed.maxBadRows().amount().signum() > 0 && goodRows > 0
                                ? ", and maxBadRows allows " + feed.maxBadRows()
                                : ""),
                faults.summary(),
                feed.columns().values().stream().anyMatch(rules -> faults.hasCause(ColumnReader.notReferenced(rules))),
                List.of());
    }
}
