package dev.daybook.load;

import dev.daybook.config.Conventions;
import dev.daybook.ledger.Delivery;
import dev.daybook.ledger.Ledger;
import dev.daybook.ledger.SourceFile;
import dev.daybook.validate.Suspicion;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Tells how a feed's earlier files were written. Each delivery records what it was told as well as what it showed, so
 * a few of them tell all. An instance serves one batch, whose files also learn from each other.
 */
public final class FeedMemory {
    private record Precedent(LocalDate day, Conventions conventions) {}

    private final Ledger ledger;
    private final Map<Map<String, String>, Precedent> lastInBatch = new HashMap<>();

    public FeedMemory(Ledger ledger) {
        this.ledger = ledger;
    }

    /** If the sender has changed a reading since the key's date, a file for that date may have either, so neither is given. */
    public Conventions recall(Delivery.Key key) {
        List<Precedent> known = Stream.concat(
                        ledger.deliveries().precedents(key).stream()
                                .map(earlier -> new Precedent(earlier.key().day(), earlier.conventions())),
                        Stream.ofNullable(lastInBatch.get(key.parts())))
                .sorted(Comparator.comparing(Precedent::day))
                .toList();
        if (known.isEmpty()) {
            return Conventions.NONE;
        }
        Precedent then = known.reversed().stream()
                .filter(earlier -> !earlier.day().isAfter(key.day()))
                .findFirst()
                .orElse(known.getFirst());
        return known.stream()
                .map(Precedent::conventions)
                .reduce(Conventions.NONE, (earlier, later) -> later.over(earlier))
                .withoutChanges(then.conventions(), known.getLast().conventions())
                .inheritable();
    }

    void learn(Delivery.Key key, Conventions conventions) {
        lastInBatch.put(key.parts(), new Precedent(key.day(), conventions));
    }

    /** What is certain of a delivery's own file. One that has been loaded before is known to be whole. */
    Conventions own(Delivery delivery) {
        if (delivery.kind() == Delivery.Kind.ARRIVAL && delivery.isUnfinished()) {
            return delivery.conventions();
        }
        List<String> rejections = delivery.kind() != Delivery.Kind.FORCED
                ? List.of()
                : ledger.deliveries().on(delivery.key().feed(), delivery.key().day()).stream()
                        .filter(other ->
                                other.state() == Delivery.State.REJECTED && isNewCopy(delivery.file(), other.file()))
                        .map(Delivery::reason)
                        .toList();
        return delivery.conventions().over(Suspicion.overruledAfter(rejections));
    }

    /** A reload tries the very same file again, and is no new word from the user. */
    private static boolean isNewCopy(SourceFile file, SourceFile rejected) {
        return file.id() != rejected.id()
                && file.stamp().size() == rejected.stamp().size();
    }
}
