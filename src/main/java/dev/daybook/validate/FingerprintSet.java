package dev.daybook.validate;

import com.google.common.base.Preconditions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A set of 128-bit fingerprints, each with the line it came from. Above about a megabyte it moves to a memory-mapped
 * file, so that heap use stays constant. Any number of threads may read it while none writes.
 *
 * <p>Closing it frees the file's space. A closed set throws.
 */
public final class FingerprintSet implements AutoCloseable {
    private static final long SLOTS_ON_HEAP = 1 << 16;

    private final @Nullable Path spillFolder;
    private volatile @Nullable FingerprintSlots slots = FingerprintSlots.onHeap(64);
    private long size;

    /** Without a folder it stays on the heap, and need not be closed. */
    public FingerprintSet(@Nullable Path spillFolder) {
        this.spillFolder = spillFolder;
    }

    /** Returns the line on which this fingerprint was first seen, or 0 if it is not in the set. */
    long lineOf(long[] fingerprint) {
        return open().lineOf(fingerprint[0], fingerprint[1]);
    }

    /** Adds a fingerprint. Returns the line on which it was seen before, or 0 if it is new. */
    long add(long[] fingerprint, long line) {
        long earlier = open().lineOf(fingerprint[0], fingerprint[1]);
        if (earlier == 0) {
            withRoom().put(fingerprint[0], fingerprint[1], line);
            size++;
        }
        return earlier;
    }

    public void addAll(FingerprintSet other) {
        Preconditions.checkArgument(other != this);
        other.open().forEach((high, low, line) -> add(new long[] {high, low}, line));
    }

    private FingerprintSlots open() {
        FingerprintSlots current = slots;
        if (current == null) {
            throw new IllegalStateException("The set of keys is closed");
        }
        return current;
    }

    private FingerprintSlots withRoom() {
        FingerprintSlots old = open();
        long count = old.count();
        // A small table is kept sparse, which makes lookups faster.
        if (count < SLOTS_ON_HEAP ? 8 * size <= count : 3 * size <= 2 * count) {
            return old;
        }
        FingerprintSlots larger = count < SLOTS_ON_HEAP || spillFolder == null
                ? FingerprintSlots.onHeap(2 * count)
                : FingerprintSlots.mapped(2 * count, spillFolder);
        old.forEach(larger::put);
        slots = larger;
        old.unmap();
        return larger;
    }

    @Override
    public void close() {
        FingerprintSlots last = slots;
        slots = null;
        if (last != null) {
            last.unmap();
        }
    }
}
