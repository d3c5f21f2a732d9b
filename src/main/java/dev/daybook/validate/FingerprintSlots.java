package dev.daybook.validate;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.daybook.base.DaybookException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.input.NullInputStream;
import org.jspecify.annotations.Nullable;

/** The hash table behind a {@link FingerprintSet}. Its size is a fixed power of two. A slot with line 0 is free. */
final class FingerprintSlots {
    private static final int SLOT_LONGS = 3;

    interface Visitor {
        void visit(long high, long low, long line);
    }

    private final long count;
    private final MemorySegment memory;
    private final @Nullable Arena mapping;

    private FingerprintSlots(long count, MemorySegment memory, @Nullable Arena mapping) {
        this.count = count;
        this.memory = memory;
        this.mapping = mapping;
    }

    static FingerprintSlots onHeap(long count) {
        return new FingerprintSlots(count, MemorySegment.ofArray(new long[Math.toIntExact(count * SLOT_LONGS)]), null);
    }

    @SuppressWarnings("MustBeClosedChecker") // The slots own the arena, and unmap closes it.
    static FingerprintSlots mapped(long count, Path folder) {
        long bytes = count * SLOT_LONGS * Long.BYTES;
        try (FileChannel file = FileChannel.open(
                Files.createTempFile(Files.createDirectories(folder), "keys", ""),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            // Fill the file with zeros first. On a full disk, a write to a sparse mapping would crash the process.
            new NullInputStream(bytes).transferTo(Channels.newOutputStream(file));
            Arena mapping = Arena.ofShared();
            return new FingerprintSlots(count, file.map(FileChannel.MapMode.READ_WRITE, 0, bytes, mapping), mapping);
        } catch (IOException e) {
            throw DaybookException.storage(e);
        }
    }

    long count() {
        return count;
    }

    long lineOf(long high, long low) {
        return get(find(high, low), 2);
    }

    void put(long high, long low, long line) {
        long at = find(high, low) * SLOT_LONGS;
        memory.setAtIndex(JAVA_LONG, at, high);
        memory.setAtIndex(JAVA_LONG, at + 1, low);
        memory.setAtIndex(JAVA_LONG, at + 2, line);
    }

    void forEach(Visitor visitor) {
        for (long slot = 0; slot < count; slot++) {
            if (get(slot, 2) != 0) {
                visitor.visit(get(slot, 0), get(slot, 1), get(slot, 2));
            }
        }
    }

    private long find(long high, long low) {
        long slot = high & (count - 1);
        while (get(slot, 2) != 0 && (get(slot, 0) != high || get(slot, 1) != low)) {
            slot = (slot + 1) & (count - 1);
        }
        return slot;
    }

    private long get(long slot, int word) {
        return memory.getAtIndex(JAVA_LONG, slot * SLOT_LONGS + word);
    }

    /** Unmaps the file now. A garbage collection may never come in an idle service. */
    void unmap() {
        if (mapping != null) {
            mapping.close();
        }
    }
}
