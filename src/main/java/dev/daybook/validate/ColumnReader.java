package dev.daybook.validate;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import dev.daybook.base.MessageText;
import dev.daybook.config.ColumnRules;
import dev.daybook.config.CsvFormat;
import dev.daybook.config.DatePattern;
import dev.daybook.source.Padding;
import dev.daybook.validate.types.CellParser;
import dev.daybook.validate.types.CellSyntax;
import dev.daybook.validate.types.FormatEvidence;
import dev.daybook.validate.types.KeyHasher;
import dev.daybook.validate.types.NullMarkers;
import java.nio.CharBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Parses one column's cells and checks them against the feed's rules. Each thread needs its own instance. */
final class ColumnReader {
    /** A rule on a value that has been read. */
    private interface Rule {
        @Nullable
        String broken(ColumnVector vector, int row);
    }

    final String name;
    final CellParser cells;
    final CellSyntax syntax;
    private final Supplier<CellParser> typedCells;
    final boolean isTime;
    private final ColumnRules rules;
    private final char[][] nulls;
    private final Rule[] checks;
    private final Rule whenAbsent;
    private final @Nullable String nullFault;
    private final @Nullable Matcher pattern;
    private final KeyHasher key = new KeyHasher();
    private final LongSupplier line;

    /** {@code mayBeAbsent} says whether some row of this file can lack the column. */
    ColumnReader(
            FeedSchema schema,
            int index,
            ValidationRequest request,
            FormatEvidence.Assumption assumed,
            boolean mayBeAbsent,
            LongSupplier line) {
        this.line = line;
        SingleValueParser probe = new SingleValueParser(schema, index);
        CsvFormat format = schema.feed().format();
        name = schema.columns().get(index).name();
        rules = schema.feed().rules(name);
        isTime = probe.isTime();
        syntax = probe.syntax(request.date(), new FormatEvidence(assumed, line));
        cells = probe.cells(syntax);
        CellSyntax typed = syntax.typed();
        typedCells = Suppliers.memoize(() -> probe.cells(typed));
        nulls = syntax.nulls().stream().map(String::toCharArray).toArray(char[][]::new);
        pattern = rules.pattern() == null ? null : rules.pattern().matcher("");
        List<Rule> all = new ArrayList<>();
        addBounds(all, probe);
        addMemberships(all, probe, request);
        addDateRules(all, request.date());
        StoredValueCheck storage = schema.storage();
        String type = schema.columns().get(index).type();
        if (storage != null && storage.limits(type)) {
            all.add((vector, row) -> objection(storage, cells.print(vector, row), type, format.listDelimiter()));
        }
        checks = all.toArray(Rule[]::new);
        nullFault = rules.notNull()
                ? "has no value, but the column is notNull"
                : schema.constraints().notNull().getOrDefault(name, storage == null ? null : storage.objectionToNull());
        whenAbsent = mayBeAbsent ? absence(schema.constraints().defaults().get(name), probe) : this::readNull;
    }

    private static @Nullable String objection(StoredValueCheck storage, String value, String type, char listDelimiter) {
        if (!type.startsWith("array") || value.isEmpty()) {
            return storage.objection(value, type, false);
        }
        String itemType = StringUtils.substringBetween(type, "<", ">");
        return Stream.of(StringUtils.split(value, listDelimiter))
                .map(item -> storage.objection(item, itemType, true))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /**
     * Returns the rule that fills in a missing cell with the column's default. The default comes from Hive and not from
     * the sender, so the feed's formats, nulls and pattern do not apply to it.
     */
    private Rule absence(Constraints.@Nullable Default given, SingleValueParser probe) {
        if (given instanceof Constraints.UnknownDefault unknown) {
            return (vector, row) -> {
                readNull(vector, row);
                return unknown.cause();
            };
        }
        Optional<String> text =
                given instanceof Constraints.DefaultValue value ? value.text().get() : Optional.empty();
        if (text.isEmpty()) {
            return this::readNull;
        }
        char[] chars = text.get().toCharArray();
        CellParser plain = probe.plainCells();
        String start = "is not in the file, and its default " + MessageText.quoted(text.get()) + " ";
        return (vector, row) -> {
            vector.isNull[row] = false;
            String fault = plain.read(chars, 0, chars.length, vector, row);
            if (fault == null) {
                fault = brokenRule(vector, row);
            } else {
                readNull(vector, row);
            }
            return fault == null ? null : start + fault;
        };
    }

    private void addBounds(List<Rule> all, SingleValueParser probe) {
        if (rules.minimum() != null) {
            ColumnVector bound = probe.constant(rules.minimum());
            String fault = "is below the minimum, " + rules.minimum();
            all.add((vector, row) -> cells.compare(vector, row, bound, 0) < 0 ? fault : null);
        }
        if (rules.maximum() != null) {
            ColumnVector bound = probe.constant(rules.maximum());
            String fault = "is above the maximum, " + rules.maximum();
            all.add((vector, row) -> cells.compare(vector, row, bound, 0) > 0 ? fault : null);
        }
    }

    private void addMemberships(List<Rule> all, SingleValueParser probe, ValidationRequest request) {
        if (!rules.allowed().isEmpty()) {
            all.add(among(
                    probe,
                    rules.allowed(),
                    "is not one of " + StringUtils.abbreviate(String.join(", ", rules.allowed()), 200)));
        }
        request.partFor(name)
                .ifPresent(part -> all.add(among(
                        probe, List.of(part), "differs from " + MessageText.quoted(part) + " in the file's name")));
        FingerprintSet referenced = request.references().get(name);
        if (referenced != null) {
            all.add(among(referenced, notReferenced(rules)));
        }
    }

    static String notReferenced(ColumnRules rules) {
        return "is not in " + rules.references();
    }

    private Rule among(SingleValueParser probe, List<String> values, String fault) {
        FingerprintSet set = new FingerprintSet(null);
        values.forEach(value -> probe.fingerprint(value).ifPresent(fingerprint -> set.add(fingerprint, 1)));
        return among(set, fault);
    }

    private Rule among(FingerprintSet values, String fault) {
        return (vector, row) -> {
            cells.identify(vector, row, key.clear());
            return values.lineOf(key.fingerprint()) == 0 ? fault : null;
        };
    }

    /** A date stored in a non-date column is parsed with the column's format, or as yyyy-MM-dd or yyyyMMdd. */
    private void addDateRules(List<Rule> all, @Nullable LocalDate date) {
        List<DatePattern> formats = isTime
                ? List.of()
                : rules.format().times().stream()
                        .filter(DatePattern.class::isInstance)
                        .map(DatePattern.class::cast)
                        .toList();
        Function<String, List<String>> dates = text -> formats.stream()
                .flatMap(format -> format.dateOf(text).stream())
                .map(LocalDate::toString)
                .toList();
        if (!formats.isEmpty()) {
            String fault = "is not a date in the column's format, "
                    + formats.stream().map(DatePattern::text).collect(joining(" or "));
            all.add((vector, row) -> dates.apply(cells.print(vector, row)).isEmpty() ? fault : null);
        }
        if (rules.matchesDate() && date != null) {
            String iso = date.toString();
            String compact = iso.replace("-", "");
            String fault = "is not on the delivery's date, " + iso;
            all.add((vector, row) -> {
                String text = cells.print(vector, row);
                return (formats.isEmpty()
                                ? text.startsWith(iso) || text.equals(compact)
                                : dates.apply(text).contains(iso))
                        ? null
                        : fault;
            });
        }
    }

    /** Stores the cell's value and returns null, or returns why the cell is invalid. */
    @Nullable
    String read(char[] text, int from, int to, boolean isTyped, ColumnVector vector, int row) {
        int start = from;
        int end = to;
        if (!cells.keepsPadding()) {
            while (start < end && Padding.matches(text[start])) {
                start++;
            }
            while (start < end && Padding.matches(text[end - 1])) {
                end--;
            }
        }
        for (char[] marker : nulls) {
            if (marker.length == end - start && Arrays.equals(marker, 0, marker.length, text, start, end)) {
                return readNull(vector, row);
            }
        }
        vector.isNull[row] = false;
        String fault = (isTyped ? typedCells.get() : cells).read(text, start, end, vector, row);
        if (fault != null) {
            // Store NULL, so that a control total leaves the invalid cell out.
            readNull(vector, row);
            String written = new String(text, start, end - start);
            return NullMarkers.isCommon(written)
                    ? StringUtils.substringBefore(fault, ";") + NullMarkers.advice(syntax, written)
                    : fault;
        }
        if (pattern != null
                && !PatternGuard.test(
                        pattern, CharBuffer.wrap(text, start, end - start), Matcher::matches, line.getAsLong())) {
            return "does not match the pattern " + pattern.pattern();
        }
        return brokenRule(vector, row);
    }

    /** Stores the default or NULL for a cell that the row lacks, or returns why that is not possible. */
    @Nullable
    String readAbsent(ColumnVector vector, int row) {
        return whenAbsent.broken(vector, row);
    }

    private @Nullable String brokenRule(ColumnVector vector, int row) {
        String fault = null;
        for (int i = 0; i < checks.length && fault == null; i++) {
            fault = checks[i].broken(vector, row);
        }
        return fault;
    }

    private @Nullable String readNull(ColumnVector vector, int row) {
        vector.noNulls = false;
        vector.isNull[row] = true;
        return nullFault;
    }
}
