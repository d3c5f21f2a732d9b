package dev.daybook.validate;

import static java.util.stream.Collectors.joining;

import dev.daybook.config.Conventions;
import dev.daybook.config.Conventions.Aspect;
import java.util.List;
import java.util.stream.Stream;

/** A reason to reject a file that may yet be right. The user overrules it with {@code load --force}. */
public enum Suspicion {
    TOTALS("the row looks like totals, not data"),
    CUT_OFF("the file was probably cut off"),
    NO_ROWS("if a day with no rows is right"),
    UTF_8("the file is in UTF-8");

    private final String phrase;

    Suspicion(String phrase) {
        this.phrase = phrase;
    }

    /** Words that only its message has. */
    String phrase() {
        return phrase;
    }

    /**
     * What a force overrules. It is also advised for a file that is merely older, and must then not let a row of totals
     * in, so it covers only what the file has been rejected for, and a missing line end.
     */
    public static Conventions overruledAfter(List<String> rejections) {
        return Conventions.NONE.with(
                Aspect.FORCED,
                Stream.of(values())
                        .filter(suspicion -> suspicion == CUT_OFF
                                || rejections.stream().anyMatch(reason -> reason.contains(suspicion.phrase)))
                        .map(Suspicion::name)
                        .collect(joining(" ")));
    }

    boolean isOverruled(ValidationRequest request) {
        return request.own()
                .get(Aspect.FORCED)
                .filter(names -> names.contains(name()))
                .isPresent();
    }
}
