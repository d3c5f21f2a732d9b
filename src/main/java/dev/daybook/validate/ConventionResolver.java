package dev.daybook.validate;

import dev.daybook.base.MessageText;
import dev.daybook.config.Conventions;
import dev.daybook.config.Conventions.Aspect;
import dev.daybook.config.ValueFormat;
import dev.daybook.source.csv.FileRejectedException;
import dev.daybook.source.csv.ValidationError;
import dev.daybook.validate.types.CellSyntax;
import dev.daybook.validate.types.FormatEvidence;
import dev.daybook.validate.types.FormatEvidence.Assumption;
import dev.daybook.validate.types.FormatEvidence.Example;
import dev.daybook.validate.types.FormatEvidence.Interpretation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Settles how each column is read, as 1,234 and 03/04/2024 can be read in two ways. What is certain of the file comes
 * first, then the feed's keys, then the column's own values, then what the feed remembers of that column. One column
 * never settles another.
 */
final class ConventionResolver {
    private final FeedSchema schema;
    private final ValidationRequest request;
    private final List<SingleValueParser> probes;
    private final Map<Conventions.Key, String> found = new HashMap<>();
    private final List<String> notes = new ArrayList<>();

    ConventionResolver(FeedSchema schema, ValidationRequest request) {
        this.schema = schema;
        this.request = request;
        this.probes = schema.probes();
    }

    /** How to read the file before anything of it is known. */
    List<Assumption> firstAssumptions() {
        return IntStream.range(0, probes.size())
                .mapToObj(column -> {
                    Optional<Interpretation> given = readingIn(request.own(), column)
                            .or(() -> configured(column).filter(feeds -> !isDisputed(column)));
                    return new Assumption(
                            given.or(() -> remembered(column)).orElse(Interpretation.FIRST),
                            given.isPresent(),
                            request.own().get(Aspect.CURRENCY, nameOf(column)).orElse(null));
                })
                .toList();
    }

    private String nameOf(int column) {
        return schema.columns().get(column).name();
    }

    private Optional<Interpretation> readingIn(Conventions conventions, int column) {
        return conventions
                .get(Aspect.READING, nameOf(column))
                .flatMap(text -> Interpretation.parse(text, probes.get(column).isTime()));
    }

    /** After a sender has changed, the feed's key and its last file can disagree. Either may be out of date, so neither counts. */
    private boolean isDisputed(int column) {
        return configured(column).isPresent()
                && configured(column).map(Interpretation::other).equals(readingIn(request.remembered(), column));
    }

    private Optional<Interpretation> remembered(int column) {
        return readingIn(request.remembered(), column).filter(reading -> !isDisputed(column));
    }

    private Optional<Interpretation> configured(int column) {
        ValueFormat format = schema.feed().rules(nameOf(column)).format();
        Optional<Boolean> isFirst = probes.get(column).isTime()
                ? Optional.ofNullable(format.dayFirst())
                : Optional.ofNullable(format.decimal())
                        .or(() -> Optional.ofNullable(schema.feed().format().decimal()))
                        .map(mark -> mark == '.');
        return isFirst.map(first -> first ? Interpretation.FIRST : Interpretation.SECOND);
    }

    /** Returns how the file should have been read. Where that makes no difference, the assumption is kept. */
    List<Assumption> resolve(List<RowReader> lanes, List<Assumption> assumed) {
        return IntStream.range(0, probes.size())
                .mapToObj(column -> {
                    List<CellSyntax> read = lanes.stream()
                            .map(lane -> lane.columns[column].syntax)
                            .toList();
                    Assumption before = assumed.get(column);
                    return new Assumption(reading(column, read, before), before.isGiven(), currency(read, before));
                })
                .toList();
    }

    private Interpretation reading(int column, List<CellSyntax> read, Assumption assumed) {
        boolean time = probes.get(column).isTime();
        Optional<Example> ambiguous = earliest(read, FormatEvidence::ambiguous);
        Optional<Interpretation> settled = assumed.isGiven()
                ? Optional.of(assumed.reading())
                        .filter(given -> ambiguous.isPresent()
                                || earliest(read, evidence -> evidence.evidenceFor(given))
                                        .isPresent())
                : shown(column, read).or(() -> remembered(column));
        settled.ifPresent(
                reading -> found.put(new Conventions.Key(Aspect.READING, nameOf(column)), reading.text(time)));
        CellSyntax syntax = read.getFirst();
        String key = time ? "dayFirst" : "decimal";
        configured(column)
                .filter(feeds -> settled.equals(Optional.of(feeds.other())))
                .ifPresent(feeds -> notes.add(syntax.column()
                        + " was read as " + feeds.other().text(time)
                        + ", although the feed says otherwise. If the sender has changed for good, correct "
                        + key + " in the feed. If this is wrong, " + syntax.optionFor(feeds.text(time)) + "."));
        return ambiguous.isEmpty()
                ? assumed.reading()
                : settled.orElseThrow(() -> refusal(
                        syntax,
                        ambiguous.get(),
                        (time
                                        ? "could have the day or the month first"
                                        : "could have a decimal mark or a thousands separator")
                                + (isDisputed(column)
                                        ? ", and " + key
                                                + " in the feed disagrees with its last file; correct that key, or "
                                        : ", and nothing in its column says which; ")
                                + syntax.optionFor(Interpretation.FIRST.text(time))
                                + ", or --reading " + syntax.column() + "=" + Interpretation.SECOND.text(time)
                                + ", and the feed will remember it"));
    }

    /** The reading that the column's values show. It must be the only one, and agree with the earlier files. */
    private Optional<Interpretation> shown(int column, List<CellSyntax> read) {
        boolean time = probes.get(column).isTime();
        String differs = time ? "has day and month in the other order than " : "has another decimal mark than ";
        Map<Interpretation, Example> examples = new EnumMap<>(Interpretation.class);
        for (Interpretation reading : Interpretation.values()) {
            earliest(read, evidence -> evidence.evidenceFor(reading))
                    .ifPresent(example -> examples.put(reading, example));
        }
        List<Example> inOrder = examples.values().stream()
                .sorted(Comparator.comparingLong(Example::line))
                .toList();
        if (inOrder.size() > 1) {
            throw refusal(
                    read.getFirst(),
                    inOrder.getLast(),
                    differs + MessageText.quoted(inOrder.getFirst().value()) + " on line "
                            + inOrder.getFirst().line() + "; have one of them corrected");
        }
        Optional<Interpretation> shown = examples.keySet().stream().findFirst();
        shown.filter(reading -> remembered(column).equals(Optional.of(reading.other())))
                .ifPresent(reading -> {
                    throw changed(
                            read.getFirst(),
                            inOrder.getFirst(),
                            differs + "the feed's earlier files: it is " + reading.text(time) + ", and they were "
                                    + reading.other().text(time),
                            reading.text(time));
                });
        return shown;
    }

    /** If the column has several currencies, the one to keep. Otherwise the assumption stands. */
    private @Nullable String currency(List<CellSyntax> read, Assumption assumed) {
        CellSyntax syntax = read.getFirst();
        List<Map.Entry<String, Example>> seen = read.stream()
                .flatMap(lane -> lane.evidence().currencies().entrySet().stream())
                .sorted(Comparator.comparingLong(entry -> entry.getValue().line()))
                .toList();
        if (seen.isEmpty()) {
            return assumed.currency();
        }
        String first = seen.getFirst().getKey();
        String kept = Optional.ofNullable(assumed.currency())
                .or(() -> request.remembered().get(Aspect.CURRENCY, syntax.column()))
                .orElse(first);
        if (seen.stream().noneMatch(entry -> entry.getKey().equals(kept))) {
            throw changed(
                    syntax,
                    seen.getFirst().getValue(),
                    "is in " + first + ", but the feed's earlier files were in " + kept,
                    first);
        }
        found.put(new Conventions.Key(Aspect.CURRENCY, syntax.column()), kept);
        return seen.stream().allMatch(entry -> entry.getKey().equals(kept)) ? assumed.currency() : kept;
    }

    /** The readings and currencies that the file's values have. */
    Conventions found() {
        return new Conventions(found);
    }

    List<String> notes() {
        return notes;
    }

    private static Optional<Example> earliest(List<CellSyntax> read, Function<FormatEvidence, Optional<Example>> kind) {
        return read.stream()
                .flatMap(lane -> kind.apply(lane.evidence()).stream())
                .min(Comparator.comparingLong(Example::line));
    }

    private static FileRejectedException changed(CellSyntax syntax, Example example, String difference, String now) {
        return refusal(syntax, example, difference + "; if the sender has changed, " + syntax.optionFor(now));
    }

    private static FileRejectedException refusal(CellSyntax syntax, Example example, String reason) {
        return new FileRejectedException(new ValidationError(example.line(), syntax.column(), example.value(), reason));
    }
}
