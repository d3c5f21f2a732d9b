package dev.daybook.load;

import dev.daybook.config.Conventions;
import dev.daybook.ledger.Delivery;
import dev.daybook.table.TableWriter;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/**
 * A date's next contents, validated and ready to stage.
 *
 * @param deliveries those that are new in it
 * @param files the rows of all its parts, as ORC; none if the date is withdrawn
 */
public record ValidatedPartition(LocalDate day, List<Accepted> deliveries, List<Path> files) {
    /** {@code previous} is the delivery that a rollback of this one would restore, or 0. */
    public record Accepted(
            Delivery delivery,
            Delivery.LoadStats stats,
            long previous,
            Conventions conventions,
            Delivery.Findings findings) {}

    TableWriter.Change asChange() {
        return new TableWriter.Change(
                day,
                !files.isEmpty(),
                deliveries.stream().map(accepted -> accepted.delivery().id()).toList());
    }
}
