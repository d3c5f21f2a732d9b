package dev.daybook.infer;

import dev.daybook.base.MessageText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Collects the files that {@code add} leaves out or expects a load to reject, by their reason. */
public final class OddFiles {
    private static final int MOST_REASONS = 20;

    private final Map<String, List<String>> namesByReason = new LinkedHashMap<>();

    public void add(String name, String reason) {
        namesByReason.computeIfAbsent(reason, first -> new ArrayList<>()).add(name);
    }

    public int count() {
        return namesByReason.values().stream().mapToInt(List::size).sum();
    }

    /** A line for each reason. */
    public List<String> lines() {
        List<String> lines = namesByReason.entrySet().stream()
                .map(odd -> MessageText.some(odd.getValue()) + ": " + StringUtils.stripEnd(odd.getKey(), ".") + ".")
                .toList();
        return lines.size() <= MOST_REASONS
                ? lines
                : Stream.concat(
                                lines.stream().limit(MOST_REASONS),
                                Stream.of("and others, for "
                                        + MessageText.count(lines.size() - MOST_REASONS, "more reason")
                                        + ". daybook check FILE tells a file's own."))
                        .toList();
    }
}
