package dev.daybook.validate;

import dev.daybook.config.Conventions.Aspect;
import dev.daybook.source.csv.FileRejectedException;
import dev.daybook.source.csv.ValidationError;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Notices a file that was cut off inside its last value, where the row still has all its fields. */
final class EndingCheck {
    private static final String ALWAYS = "always";
    private static final Pattern DECIMALS = Pattern.compile(".*\\d([.,]\\d{1,2}|\\.\\d{4,})");

    private EndingCheck() {}

    /** What the feed is to remember once a file with or without a final line end has loaded. */
    static String remembered(ValidationRequest request, boolean hasLineEnd) {
        return hasLineEnd
                        && request.remembered()
                                .get(Aspect.FINAL_LINE_END)
                                .orElse(ALWAYS)
                                .equals(ALWAYS)
                ? ALWAYS
                : "not always";
    }

    /** Rejects a new file whose last row lacks the line end that all earlier files had, unless that row is surely whole. */
    static void refuseIfCutOff(ValidationRequest request, ColumnMapping layout, LastRows.Row last) {
        if (last.block().lacksLineEnd(last.record())
                && request.own().get(Aspect.FINAL_LINE_END).isEmpty()
                && request.remembered().get(Aspect.FINAL_LINE_END).equals(Optional.of(ALWAYS))
                && !isWhole(last.line(), layout)) {
            throw new FileRejectedException(new ValidationError(
                    last.line().number(),
                    "",
                    last.line().raw(),
                    "the file was probably cut off, since it ends without the line end that the feed's earlier files had;"
                            + " have it sent again, or if it is whole, give it to daybook load --force"));
        }
    }

    /** A value is whole if a quote or separator follows it, or if it has the decimals or the fixed form of all the others. */
    private static boolean isWhole(FilePreview.Line row, ColumnMapping layout) {
        int field = row.fields().size() - 1;
        if (field >= layout.width()
                || row.raw().endsWith(String.valueOf(layout.dialect().quote()))) {
            return true;
        }
        String form = formOf(row.fields().get(field));
        List<FilePreview.Line> others = layout.firstRows().stream()
                .filter(other -> other.number() < row.number())
                .toList();
        return field == layout.width() - 1
                && !form.isEmpty()
                && !others.isEmpty()
                && others.stream()
                        .allMatch(other -> field < other.fields().size()
                                && formOf(other.fields().get(field)).equals(form));
    }

    /** The part of a value's form that a cut would shorten. It is empty for a value that may have any length. */
    private static String formOf(String value) {
        Matcher decimals = DECIMALS.matcher(value);
        if (decimals.matches()) {
            return decimals.group(1).replaceAll("\\d", "0");
        }
        return value.matches("\\d{4}-\\d\\d-\\d\\d.*|\\d\\d[./]\\d\\d[./]\\d{4}.*") ? value.replaceAll("\\d", "0") : "";
    }
}
