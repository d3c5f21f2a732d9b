package dev.daybook.load;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.daybook.base.DaybookException;
import dev.daybook.base.MessageText;
import dev.daybook.inbox.RejectionWriter;
import dev.daybook.ledger.Delivery;
import dev.daybook.ledger.Delivery.Kind;
import dev.daybook.ledger.Ledger;
import dev.daybook.load.LoadStage.LoadBatch;
import dev.daybook.load.LoadStage.ValidatedBatch;
import dev.daybook.plan.DatasetVersions;
import dev.daybook.table.FeedTableCatalog;
import dev.daybook.validate.ErrorFileWriter;
import dev.daybook.validate.ValidationResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a batch's files into ORC, a date at a time, and rejects those that break a rule. */
public final class DeliveryValidator {
    private final Ledger ledger;
    private final FeedTableCatalog tables;
    private final ChangedFileFilter changedFiles;
    private final RejectionWriter rejections;
    private final DeliveryPostponer postponer;

    public DeliveryValidator(
            Ledger ledger,
            FeedTableCatalog tables,
            ChangedFileFilter changedFiles,
            RejectionWriter rejections,
            DeliveryPostponer postponer) {
        this.ledger = ledger;
        this.tables = tables;
        this.changedFiles = changedFiles;
        this.rejections = rejections;
        this.postponer = postponer;
    }

    public ValidatedBatch validate(LoadBatch batch) throws IOException {
        if (batch.isEmpty()) {
            return new ValidatedBatch(batch, List.of());
        }
        LoadJob job = batch.job();
        FileHistoryCheck history = new FileHistoryCheck(ledger, job.feed());
        FeedMemory memory = new FeedMemory(ledger);
        List<ValidatedPartition> partitions = new ArrayList<>();
        try (ReferenceKeyLoader references =
                new ReferenceKeyLoader(job, new DatasetVersions(job.config(), ledger), tables)) {
            for (List<Delivery> deliveries : batch.days().values()) {
                try (PartitionContents contents = new PartitionContents(job, references, memory)) {
                    validateDate(deliveries, contents, history).ifPresent(partition -> {
                        partitions.add(partition);
                        partition
                                .deliveries()
                                .forEach(accepted ->
                                        memory.learn(accepted.delivery().key(), accepted.conventions()));
                    });
                } catch (RuntimeException | Error failure) {
                    if (DaybookException.of(failure).isTransient()) {
                        throw failure;
                    }
                    // What is wrong with one date, even a bug, must not hold up the batch's other dates.
                    postponer.postponeAfter(failure, deliveries);
                }
            }
        }
        return new ValidatedBatch(batch, partitions);
    }

    /** There is at most one delivery for each of the date's parts. The result is empty if none of them is accepted. */
    private Optional<ValidatedPartition> validateDate(
            List<Delivery> deliveries, PartitionContents contents, FileHistoryCheck history) throws IOException {
        Delivery.Key first = deliveries.get(0).key();
        Map<Delivery.Key, Delivery> published = ledger.deliveries().published(first.feed(), first.day()).stream()
                .collect(toMap(Delivery::key, delivery -> delivery));
        Set<Delivery.Key> replaced = deliveries.stream().map(Delivery::key).collect(toSet());
        for (Delivery part : published.values()) {
            if (!replaced.contains(part.key())) {
                contents.addUnchanged(part);
            }
        }
        List<ValidatedPartition.Accepted> accepted = new ArrayList<>();
        List<Delivery> notReplaced = new ArrayList<>();
        for (Delivery delivery : deliveries) {
            Optional<Delivery> current = Optional.ofNullable(published.get(delivery.key()));
            long previous = delivery.kind() == Kind.RELOAD || delivery.kind() == Kind.ROLLBACK
                    ? delivery.previous()
                    : current.map(Delivery::id).orElse(0L);
            validateFile(delivery, previous, contents, history)
                    .ifPresentOrElse(accepted::add, () -> current.ifPresent(notReplaced::add));
        }
        if (accepted.isEmpty()) {
            return Optional.empty();
        }
        for (Delivery part : notReplaced) {
            contents.addUnchanged(part);
        }
        return Optional.of(new ValidatedPartition(first.day(), accepted, contents.orcFiles()));
    }

    private Optional<ValidatedPartition.Accepted> validateFile(
            Delivery delivery, long previous, PartitionContents contents, FileHistoryCheck history) throws IOException {
        if (delivery.kind() == Kind.WITHDRAWAL) {
            return Optional.of(new ValidatedPartition.Accepted(
                    delivery, Delivery.LoadStats.NONE, 0, delivery.conventions(), Delivery.Findings.NONE));
        }
        try (PartitionContents.ReadFile read = contents.read(delivery, true)) {
            if (changedFiles.dropIfChanged(delivery)) {
                return Optional.empty();
            }
            Path errors = read.request().errors();
            if (!(read.result() instanceof ValidationResult.Accepted valid)) {
                rejections.reject(delivery, (ValidationResult.Rejected) read.result(), errors);
                return Optional.empty();
            }
            Optional<String> objection = history.check(delivery, valid);
            if (objection.isPresent()) {
                rejections.reject(delivery, ErrorFileWriter.rejectWhole(errors, objection.get()), errors);
                return Optional.empty();
            }
            contents.add(read, valid);
            List<String> notes = Stream.concat(
                            valid.notes().stream(), history.noteOnReplacing(delivery, previous).stream())
                    .toList();
            return Optional.of(new ValidatedPartition.Accepted(
                    delivery,
                    new Delivery.LoadStats(
                            valid.sha256(),
                            valid.rowsDigest(),
                            valid.rows(),
                            valid.setAside(),
                            read.taken().toMillis()),
                    previous,
                    valid.conventions(),
                    valid.setAside() == 0
                            ? new Delivery.Findings(MessageText.indented(notes), "", "")
                            : rejections.keepSetAsideRows(delivery.file(), read.request(), notes)));
        }
    }
}
