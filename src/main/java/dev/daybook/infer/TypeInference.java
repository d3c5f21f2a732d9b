package dev.daybook.infer;

import dev.daybook.base.MessageText;
import dev.daybook.config.Feed;
import dev.daybook.config.ValueFormat;
import dev.daybook.config.YamlText;
import dev.daybook.validate.types.CellParser;
import dev.daybook.validate.types.CellSyntax;
import dev.daybook.validate.types.FormatEvidence;
import dev.daybook.validate.types.FormatEvidence.Interpretation;
import dev.daybook.validate.types.NullMarkers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.TypeDescription;

/** Finds the types that fit all of a column's values, using the same parsers as a load. */
final class TypeInference {
    private static final Pattern CODE_NAME = Pattern.compile(
            "(.*_)?(zip|zipcode|postcode|postal|plz|phone|mobile|fax|iban|sku|ean|upc|isbn|fips|code)(_.*)?");
    private static final Pattern MONEY_NAME =
            Pattern.compile("(.*_)?(price|amount|cost|salary|revenue|fee|balance|tax)s?(_.*)?");

    /**
     * Values that are codes and not quantities. As numbers they would lose a leading zero, a plus sign or their
     * spacing, and a value of fifteen or more digits is an identifier.
     */
    private static final Pattern CODE = Pattern.compile("-?0\\d.*|\\+\\d{7,}|\\d+( \\d+)+|\\d{15,}|\\d+[eE]\\d+");

    /** After this many numbers or dates, a value that is neither is worth a note. */
    private static final int CONVINCING = 3;

    private static final int MOST_NULL_MARKERS = 4;

    private static final class Times {
        private final FormatEvidence order = FormatEvidence.open();
        private final CellParser cells;
        private final ColumnVector scratch;
        private boolean fit = true;

        Times(TypeDescription type) {
            cells = CellParser.of(type, CellSyntax.of(ValueFormat.NONE, ',', order))
                    .orElseThrow();
            scratch = type.createRowBatch(1).cols[0];
        }

        void see(String value) {
            fit = fit && !StringUtils.isNumeric(value) && cells.read(value, scratch, 0) == null;
        }
    }

    /**
     * The type to declare for a column.
     *
     * @param keys what the feed has to say of the column, as YAML
     * @param caveat what the user should know, as the words that follow the column's name; empty for nothing
     */
    record Choice(String type, List<String> keys, String caveat) {
        static Choice text(String reason) {
            return new Choice("STRING", List.of(), reason.isEmpty() ? "" : "is text, because " + reason);
        }
    }

    private final NumberInference withPoint = new NumberInference(Interpretation.FIRST);
    private final NumberInference withComma = new NumberInference(Interpretation.SECOND);
    private final Times dates = new Times(TypeDescription.createDate());
    private final Times timestamps = new Times(TypeDescription.createTimestamp());
    private final Set<String> nullMarkers = new TreeSet<>();
    private long seen;
    private String misfit = "";
    private boolean booleans = true;
    private boolean onlyBrackets = true;
    private boolean code;
    private boolean twoReadings;

    static boolean isTyped(String value) {
        TypeInference guess = new TypeInference();
        guess.see(value, false);
        return guess.isTyped();
    }

    /** {@code isTyped} says whether a workbook stores the cell as a number or date. */
    void see(String cell, boolean isTyped) {
        String value = cell.strip();
        if (value.isEmpty() || (seen > 0 && !isTyped())) {
            return;
        }
        if (value.length() <= "(null)".length()
                && nullMarkers.size() < MOST_NULL_MARKERS
                && NullMarkers.isCommon(value)) {
            nullMarkers.add(value);
            return;
        }
        booleans &= value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
        onlyBrackets &= value.startsWith("(");
        withPoint.see(value, isTyped);
        withComma.see(value, isTyped);
        code = code
                || ((withPoint.fits() || withComma.fits())
                        && CODE.matcher(value).matches());
        twoReadings |= withPoint.fits() && withComma.fits() && withPoint.last().compareTo(withComma.last()) != 0;
        dates.see(value);
        timestamps.see(value);
        // A value with a time rules out DATE even at midnight, because later files may have other times.
        dates.fit &= !value.contains(":");
        if (++seen > CONVINCING && !isTyped() && !code) {
            misfit = value;
        }
    }

    boolean isTyped() {
        return seen > 0 && (booleans || withPoint.fits() || withComma.fits() || timestamps.fit);
    }

    /** {@code reading} is what the user has said of the column, if anything. */
    Choice choose(String name, Optional<String> reading) {
        if (!isTyped() || CODE_NAME.matcher(name).matches()) {
            return Choice.text(
                    misfit.isEmpty() ? "" : "it holds " + MessageText.quoted(misfit) + " among its numbers or dates");
        }
        Choice choice = booleans
                ? new Choice("BOOLEAN", List.of(), "")
                : timestamps.fit
                        ? time(name, reading.flatMap(text -> Interpretation.parse(text, true)))
                        : number(name, reading.flatMap(text -> Interpretation.parse(text, false)));
        if (nullMarkers.isEmpty() || choice.type().equals("STRING")) {
            return choice;
        }
        String nulls = "nulls: "
                + YamlText.list(
                        Stream.concat(Stream.of(""), nullMarkers.stream()).toList());
        return new Choice(
                choice.type(),
                Stream.concat(choice.keys().stream(), Stream.of(nulls)).toList(),
                choice.caveat());
    }

    /** The type for a column of which a feed says nothing, so that it must be read with the feed's own settings. */
    String typeWithoutKeys(String name, Feed feed) {
        Choice choice = choose(name, Optional.empty());
        Character mark = feed.format().decimal();
        boolean contradictsFeed =
                mark != null && !booleans && !timestamps.fit && !(mark == '.' ? withPoint : withComma).fits();
        return contradictsFeed
                        || withPoint.hasPercentages()
                        || withComma.hasPercentages()
                        || !feed.format().nulls().contains("")
                        || !feed.format().nulls().containsAll(nullMarkers)
                ? "STRING"
                : choice.type();
    }

    private Choice time(String name, Optional<Interpretation> given) {
        List<Interpretation> shown = Stream.of(Interpretation.values())
                .filter(order -> timestamps.order.evidenceFor(order).isPresent())
                .toList();
        Optional<Interpretation> order = given.or(() -> shown.stream().findFirst());
        if (shown.size() > 1) {
            return Choice.text("some of its dates have the day first and some the month");
        }
        if (order.isEmpty() && timestamps.order.ambiguous().isPresent()) {
            return Choice.text("its dates could have the day or the month first. For a date, " + advice(name, true));
        }
        return new Choice(
                dates.fit ? "DATE" : "TIMESTAMP",
                order.map(first -> "dayFirst: " + (first == Interpretation.FIRST)).stream()
                        .toList(),
                "");
    }

    private Choice number(String name, Optional<Interpretation> given) {
        if (code || onlyBrackets) {
            return Choice.text("");
        }
        if (twoReadings && withPoint.fits() && withComma.fits() && given.isEmpty()) {
            return Choice.text("values such as 1,234 could be whole or decimal. For a number, " + advice(name, false));
        }
        boolean hasComma = !withPoint.fits() || (withComma.fits() && given.equals(Optional.of(Interpretation.SECOND)));
        NumberInference numbers = hasComma ? withComma : withPoint;
        List<String> keys = new ArrayList<>();
        if (hasComma || numbers.hasTwoReadings()) {
            keys.add(hasComma ? "decimal: \",\"" : "decimal: \".\"");
        }
        if (numbers.hasPercentages()) {
            keys.add("format: percent");
        }
        return new Choice(
                numbers.type(MONEY_NAME.matcher(name).matches()),
                keys,
                numbers.hasPercentages() ? "holds percentages, and 5% loads as 0.05" : "");
    }

    private static String advice(String name, boolean ofTime) {
        return "delete what was written, and add the files again with --reading " + name + "="
                + Interpretation.FIRST.text(ofTime) + " or --reading " + name + "="
                + Interpretation.SECOND.text(ofTime);
    }
}
