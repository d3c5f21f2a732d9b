package dev.daybook.validate.types;

import dev.daybook.config.Conventions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collects what one column's values show about an ambiguous format: the decimal mark, or the order of day and month.
 * It also notes the currencies.
 * Values that fit both interpretations are read with an assumed one, which is verified at the end of the file.
 */
public final class FormatEvidence {
    public enum Interpretation {
        /** A decimal point; the day before the month. */
        FIRST,
        /** A decimal comma; the month before the day. */
        SECOND;

        /** As {@link Conventions#READINGS} spells it. */
        public String text(boolean ofTime) {
            return Conventions.READINGS.get((ofTime ? 2 : 0) + (this == FIRST ? 0 : 1));
        }

        /** It is empty if the text is a reading of the other kind of column. */
        public static Optional<Interpretation> parse(String text, boolean ofTime) {
            return Stream.of(values())
                    .filter(reading -> reading.text(ofTime).equals(text))
                    .findFirst();
        }

        public Interpretation other() {
            return this == FIRST ? SECOND : FIRST;
        }
    }

    /**
     * How a column is read.
     *
     * @param isGiven whether the reading is certain, so that a value in the other one is invalid
     * @param currency the only one allowed; null for any
     */
    public record Assumption(
            Interpretation reading,
            boolean isGiven,
            @Nullable String currency) {
        public static final Assumption OPEN = new Assumption(Interpretation.FIRST, false, null);
    }

    public record Example(long line, String value) {}

    private final Assumption assumed;
    private final LongSupplier line;
    private final Map<String, Example> currencies = new HashMap<>();
    private @Nullable Example first;
    private @Nullable Example second;
    private @Nullable Example open;

    public FormatEvidence(Assumption assumed, LongSupplier line) {
        this.assumed = assumed;
        this.line = line;
    }

    public static FormatEvidence fixed(Interpretation reading) {
        return new FormatEvidence(new Assumption(reading, true, null), () -> 0);
    }

    public static FormatEvidence open() {
        return new FormatEvidence(Assumption.OPEN, () -> 0);
    }

    /** Records a value that fits only one interpretation, and returns whether that interpretation is allowed. */
    boolean shows(Interpretation reading, char[] text, int start, int end) {
        if (reading == Interpretation.FIRST && first == null) {
            first = example(text, start, end);
        } else if (reading == Interpretation.SECOND && second == null) {
            second = example(text, start, end);
        }
        return reading == assumed.reading() || !assumed.isGiven();
    }

    /** Records a value that fits both interpretations, and returns the one to use. */
    Interpretation choose(char[] text, int start, int end) {
        if (open == null) {
            open = example(text, start, end);
        }
        return assumed.reading();
    }

    /** Records a value's currency and returns null, or returns why the column cannot have it. */
    @Nullable
    String showsCurrency(String currency, String written) {
        currencies.computeIfAbsent(currency, sign -> new Example(line.getAsLong(), written));
        return assumed.currency() == null || assumed.currency().equals(currency)
                ? null
                : "is in " + currency + ", but the column is in " + assumed.currency()
                        + "; have the currencies sent in separate columns";
    }

    /** The first value in each currency. */
    public Map<String, Example> currencies() {
        return currencies;
    }

    private Example example(char[] text, int start, int end) {
        return new Example(line.getAsLong(), new String(text, start, end - start));
    }

    public Optional<Example> evidenceFor(Interpretation reading) {
        return Optional.ofNullable(reading == Interpretation.FIRST ? first : second);
    }

    public Optional<Example> ambiguous() {
        return Optional.ofNullable(open);
    }
}
