package dev.daybook.config;

import static java.util.stream.Collectors.joining;

import dev.daybook.base.MessageText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A control record at the end of a file or above its rows, which states the row count or column sums. Fields are numbered from 1. A
 * record is the trailer if it meets each of the first three conditions that is not empty.
 *
 * @param label the text of one of its cells, apart from any number after it
 * @param optional whether a file may lack it
 */
public record Trailer(
        String startsWith,
        String label,
        List<Integer> emptyFields,
        @Nullable Integer countField,
        Map<String, Integer> sumFields,
        boolean optional) {
    static final List<String> KEYS =
            List.of("startsWith", "label", "emptyFields", "countField", "sumFields", "optional");

    static Trailer read(YamlNode yaml) {
        yaml.allowing(KEYS);
        Map<String, Integer> sums = new LinkedHashMap<>();
        yaml.get("sumFields")
                .ifPresent(fields -> fields.entries()
                        .forEach((column, field) ->
                                sums.put(column.toLowerCase(Locale.ROOT), field.as(Trailer::field))));
        Trailer trailer = new Trailer(
                yaml.text("startsWith").orElse(""),
                yaml.text("label").orElse("").strip(),
                yaml.list("emptyFields", Trailer::field),
                yaml.value("countField", Trailer::field).orElse(null),
                sums,
                yaml.flag("optional", false));
        if (trailer.startsWith.isBlank() && trailer.label.isEmpty() && trailer.emptyFields.isEmpty()) {
            throw yaml.error("a trailer needs one of the keys label, startsWith and emptyFields.");
        }
        return trailer;
    }

    private static int field(String text) {
        int field = Integer.parseInt(text);
        if (field < 1) {
            throw new IllegalArgumentException("fields count from 1");
        }
        return field;
    }

    /** Completes "a trailer …" in a message. */
    public String description() {
        if (!startsWith.isEmpty()) {
            return "starting with " + startsWith;
        }
        return label.isEmpty() ? "with the empty fields " + emptyFields : "with the label " + MessageText.quoted(label);
    }

    public String toYaml() {
        StringJoiner yaml = new StringJoiner(", ", "{", "}");
        if (!startsWith.isEmpty()) {
            yaml.add("startsWith: " + YamlText.quoted(startsWith));
        }
        if (!label.isEmpty()) {
            yaml.add("label: " + YamlText.quoted(label));
        }
        if (!emptyFields.isEmpty()) {
            yaml.add("emptyFields: " + emptyFields);
        }
        if (countField != null) {
            yaml.add("countField: " + countField);
        }
        if (!sumFields.isEmpty()) {
            yaml.add(sumFields.entrySet().stream()
                    .map(sum -> sum.getKey() + ": " + sum.getValue())
                    .collect(joining(", ", "sumFields: {", "}")));
        }
        return (optional ? yaml.add("optional: true") : yaml).toString();
    }
}
