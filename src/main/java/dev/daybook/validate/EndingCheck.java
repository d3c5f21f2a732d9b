package dev.daybook.validate;

import static java.util.stream.Collectors.toSet;

import dev.daybook.config.Conventions.Aspect;
import dev.daybook.source.csv.FileRejectedException;
import dev.daybook.source.csv.ValidationError;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Notices a file that was cut off inside its last value, where the row still has all its fields. */
final class EndingCheck {
    /** After this many files with a final line end and none without, its absence is suspect by itself. */
    private static final int HABIT = 3;

    private static final int NOT_ALWAYS = -1;
    private static final Pattern DECIMALS = Pattern.compile(".*\\d([.,]\\d{1,2}|\\.\\d{4,})");

    private EndingCheck() {}

    /** How many earlier files ended with a line end, if all did. */
    private static int streak(ValidationRequest request) {
        return request.remembered()
                .get(Aspect.FINAL_LINE_END)
                .map(Integer::parseInt)
                .orElse(0);
    }

    /** What the feed is to remember once a file with or without a final line end has loaded. */
    static String remembered(ValidationRequest request, boolean hasLineEnd) {
        int streak = streak(request);
        return String.valueOf(hasLineEnd && streak != NOT_ALWAYS ? Math.min(HABIT, streak + 1) : NOT_ALWAYS);
    }

    /** Rejects a file whose last row lacks the line end that all earlier files had, unless that row seems whole. */
    static void refuseIfCutOff(ValidationRequest request, ColumnMapping layout, LastRows.Row last) {
        if (last.block().lacksLineEnd(last.record())
                && !Suspicion.CUT_OFF.isOverruled(request)
                && streak(request) > 0
                && seemsCut(last.line(), layout).orElse(streak(request) == HABIT)) {
            throw new FileRejectedException(new ValidationError(
                    last.line().number(),
                    "",
                    last.line().raw(),
                    Suspicion.CUT_OFF.phrase()
                            + ", since it ends without the line end that the feed's earlier files had;"
                            + " have it sent again, or if it is whole, give it to daybook load --force"));
        }
    }

    /** It is empty unless a quote or separator follows the last value, or the others in its column all have one form. */
    private static Optional<Boolean> seemsCut(FilePreview.Line row, ColumnMapping layout) {
        int field = row.fields().size() - 1;
        if (field >= layout.width()
                || row.raw().endsWith(String.valueOf(layout.dialect().quote()))) {
            return Optional.of(false);
        }
        Set<String> forms = layout.firstRows().stream()
                .filter(other -> other.number() < row.number())
                .map(other ->
                        field < other.fields().size() ? formOf(other.fields().get(field)) : "")
                .collect(toSet());
        return field == layout.width() - 1 && forms.size() == 1 && !forms.contains("")
                ? Optional.of(!forms.contains(formOf(row.fields().get(field))))
                : Optional.empty();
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
