package dev.daybook.load;

import dev.daybook.base.CrashPoint;
import dev.daybook.base.DaybookException;
import dev.daybook.base.MessageText;
import dev.daybook.ledger.Delivery;
import dev.daybook.validate.FeedSchema;
import dev.daybook.validate.FileValidator;
import dev.daybook.validate.FingerprintSet;
import dev.daybook.validate.OrcRowSink;
import dev.daybook.validate.ValidationRequest;
import dev.daybook.validate.ValidationResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Collects one date's rows and keys while its parts are read, one after another. */
final class PartitionContents implements AutoCloseable {
    /** The outcome of reading one file. Closing it releases the file's keys. */
    record ReadFile(ValidationRequest request, ValidationResult result, List<Path> orcFiles, Duration taken)
            implements AutoCloseable {
        @Override
        public void close() {
            result.close();
        }
    }

    private final LoadJob job;
    private final ReferenceKeyLoader references;
    private final FeedMemory memory;
    private final FingerprintSet keys;
    private final List<Path> orcFiles = new ArrayList<>();

    PartitionContents(LoadJob job, ReferenceKeyLoader references, FeedMemory memory) throws IOException {
        this.memory = memory;
        this.job = job;
        this.references = references;
        this.keys = new FingerprintSet(job.work().newFolder());
    }

    List<Path> orcFiles() {
        return orcFiles;
    }

    /** Validates a file against the feed and the parts so far, and writes its rows as ORC. */
    ReadFile read(Delivery delivery, boolean checksReferences) throws IOException {
        long start = System.nanoTime();
        Delivery.Key key = delivery.key();
        Path file = job.config().home().resolve(delivery.file().path());
        Path folder = job.work().newFolder();
        FeedSchema schema = job.table().schema(key.day(), job.warehouse().constants());
        Map<String, FingerprintSet> allowed = checksReferences ? references.asOf(schema, key.day()) : Map.of();
        ValidationRequest request = new ValidationRequest(
                file, key.day(), key.parts(), memory.own(delivery), memory.recall(key), allowed, keys, folder);
        OrcRowSink orc = new OrcRowSink(schema, folder, "part-" + delivery.id());
        String label = "Reading " + MessageText.oneLine(delivery.file().name());
        long size = Files.size(file);
        ValidationResult result =
                FileValidator.read(schema, request, orc, bytes -> job.progress().show(label, bytes, size));
        CrashPoint.FILE_READ.reached();
        return new ReadFile(request, result, orc.written(), Duration.ofNanos(System.nanoTime() - start));
    }

    void add(ReadFile read, ValidationResult.Accepted accepted) {
        orcFiles.addAll(read.orcFiles());
        if (!job.feed().parts().isEmpty()) {
            keys.addAll(accepted.keys());
        }
    }

    /** A part that stays as it is has to be read again, since a date is committed as one folder. */
    void addUnchanged(Delivery part) throws IOException {
        boolean exists = Files.exists(job.config().home().resolve(part.file().path()));
        try (ReadFile read = exists ? read(part, part.stats().setAside() > 0) : null) {
            if (read == null
                    || !(read.result() instanceof ValidationResult.Accepted accepted)
                    || !accepted.sha256().equals(part.stats().sha256())) {
                throw DaybookException.failed(
                        "Its other part " + MessageText.oneLine(part.file().path())
                                + " is gone, has changed or no longer passes the feed's rules. Send that part again.");
            }
            add(read, accepted);
        }
    }

    @Override
    public void close() {
        keys.close();
    }
}
