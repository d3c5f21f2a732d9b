package dev.daybook.validate.types;

import dev.daybook.config.TimeFormat;
import dev.daybook.config.ValueFormat;
import dev.daybook.config.YamlText;
import dev.daybook.validate.types.FormatEvidence.Interpretation;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that says how a column's cells are written.
 *
 * @param column its name, for advice
 * @param nulls the texts that mean NULL, for advice
 * @param yearsFrom the first of the hundred years in which two-digit years lie, if that is known
 * @param isTyped whether the cells are a workbook's numbers and dates, so that ISO dates hold whatever the format
 */
public record CellSyntax(
        String column,
        ValueFormat format,
        List<String> nulls,
        char listDelimiter,
        Locale locale,
        @Nullable Integer yearsFrom,
        boolean isTyped,
        FormatEvidence evidence) {
    /** For a column of which nothing is known but its evidence. */
    public static CellSyntax of(ValueFormat format, char listDelimiter, FormatEvidence evidence) {
        return new CellSyntax("", format, List.of(""), listDelimiter, Locale.ENGLISH, null, false, evidence);
    }

    /** For values as Hive and the feed's YAML write them. */
    public static CellSyntax plain(char listDelimiter) {
        return of(ValueFormat.NONE, listDelimiter, FormatEvidence.fixed(Interpretation.FIRST));
    }

    public CellSyntax typed() {
        return new CellSyntax(
                column,
                format,
                nulls,
                listDelimiter,
                locale,
                yearsFrom,
                true,
                FormatEvidence.fixed(Interpretation.FIRST));
    }

    /** One of this column's keys with a value, as a message names it. */
    String setting(String key, String value) {
        return "columns." + column + "." + key + ": " + value;
    }

    /** The setting that adds a format to those which the column already reads. */
    String settingOfFormat(String added) {
        Stream<String> present = format.times().isEmpty()
                ? Stream.of(TimeFormat.Named.USUAL.text())
                : format.times().stream().map(TimeFormat::text);
        return setting(
                "format", YamlText.list(Stream.concat(present, Stream.of(added)).toList()));
    }

    /** Advice to give one delivery a reading or currency for this column. */
    public String optionFor(String reading) {
        return "give daybook load or reload the option --reading " + column + "=" + reading;
    }
}
