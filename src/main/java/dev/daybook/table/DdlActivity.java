package dev.daybook.table;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Remembers in which order DDL changed each table, so that a report which ran meanwhile is built again. */
public final class DdlActivity {
    private final AtomicLong finished = new AtomicLong();
    private final Map<String, Long> changedUntil = new ConcurrentHashMap<>();

    public void during(Set<String> tables, Runnable ddl) {
        tables.forEach(table -> changedUntil.put(table, Long.MAX_VALUE));
        try {
            ddl.run();
        } finally {
            long number = finished.incrementAndGet();
            tables.forEach(table -> changedUntil.put(table, number));
        }
    }

    /** Stands for this moment. It is a count and not a time, since the clock can be set back. */
    public long mark() {
        return finished.get();
    }

    /** The simple names of the tables that DDL has changed since a mark. */
    public Set<String> changedSince(long mark) {
        return Set.copyOf(
                Maps.filterValues(changedUntil, number -> number > mark).keySet());
    }
}
