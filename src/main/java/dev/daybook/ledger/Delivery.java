package dev.daybook.ledger;

import static java.util.stream.Collectors.joining;

import dev.daybook.base.MessageText;
import dev.daybook.config.Conventions;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * One attempt to publish a file, or to withdraw one, for a feed, date and parts.
 *
 * @param sequence the version and time in the file's name, by which resends are ordered
 * @param previous the delivery that a rollback of this one restores; 0 for none
 * @param request the command that asked for it; 0 for the inbox
 * @param stats what validation measured; for a file that is loaded again, the digest that it must still have
 * @param conventions how its file was read; before that, what a command said of it
 */
public record Delivery(
        long id,
        Kind kind,
        Key key,
        SourceFile file,
        String sequence,
        int copy,
        long previous,
        long request,
        State state,
        String reason,
        LoadStats stats,
        Findings findings,
        Conventions conventions,
        Instant at) {
    public enum Kind {
        /** A new file. It is checked for being a duplicate, repeating another date's rows, or being out of order. */
        ARRIVAL,
        /** A file that is loaded without the checks that an arrival gets. */
        FORCED,
        /** The published file, read again. */
        RELOAD,
        /** An earlier version, restored. */
        ROLLBACK,
        /** A rollback of the only version. */
        WITHDRAWAL
    }

    public enum State {
        WAITING,
        PUBLISHING,
        PUBLISHED,
        REPLACED,
        DUPLICATE,
        OUTDATED,
        REJECTED,
        WITHDRAWN
    }

    /** The feed, date and parts that a delivery is for. A later delivery with the same key is a resend. */
    public record Key(String feed, LocalDate day, Map<String, String> parts) {
        @Override
        public String toString() {
            return feed + " " + day
                    + parts.entrySet().stream()
                            .map(part -> " " + part.getKey() + "=" + MessageText.oneLine(part.getValue()))
                            .collect(joining());
        }
    }

    public record LoadStats(String sha256, String rowsDigest, long rows, long setAside, long millis) {
        public static final LoadStats NONE = new LoadStats("", "", 0, 0, 0);
    }

    /**
     * The notes and files that validation produced for the user. Paths are relative to the home, and empty if there is
     * no such file.
     *
     * @param notes indented lines that follow the message that the file has loaded
     */
    public record Findings(String notes, String errorsFile, String setAsideFile) {
        public static final Findings NONE = new Findings("", "", "");
    }

    public boolean isUnfinished() {
        return state == State.WAITING || state == State.PUBLISHING;
    }

    /** Oldest first: by the name's version and time, then first seen, modification time and copy number. */
    public static final Comparator<Delivery> ORDER = Comparator.comparing(
                    (Delivery delivery) -> sortable(delivery.sequence()))
            .thenComparing(delivery -> delivery.file().firstSeen())
            .thenComparingLong(delivery -> delivery.file().stamp().modifiedNanos())
            .thenComparingInt(Delivery::copy)
            .thenComparingLong(Delivery::id);

    /** Pads numbers, so that v10 comes after v9, and drops punctuation, so that _v2 and -v2 are alike. */
    private static String sortable(String sequence) {
        return Pattern.compile("\\d+")
                .matcher(sequence.toLowerCase(Locale.ROOT))
                .replaceAll(digits -> StringUtils.leftPad(digits.group(), 40, '0'))
                .replaceAll("\\p{Punct}", "");
    }
}
