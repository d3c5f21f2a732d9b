package dev.daybook.infer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.daybook.config.Column;
import dev.daybook.validate.FeedSchema;
import dev.daybook.validate.FileValidator;
import dev.daybook.validate.HeaderDetector;
import dev.daybook.validate.RowSink;
import dev.daybook.validate.UnknownColumns;
import dev.daybook.validate.ValidationRequest;
import dev.daybook.validate.ValidationResult;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Works out the columns that a file would add to its feed's table. */
public final class NewColumns {
    private NewColumns() {}

    /** Each column with its heading. A file that would be rejected adds none. {@code present} includes partition columns. */
    public static Map<Column, String> find(FeedSchema schema, List<Column> present, ValidationRequest request)
            throws IOException {
        Set<String> taken = present.stream().map(Column::name).collect(toCollection(HashSet::new));
        Set<String> seen = taken.stream().map(HeaderDetector::loose).collect(toCollection(HashSet::new));
        Map<Integer, String> headings = new TreeMap<>(UnknownColumns.headings(schema, request));
        headings.values().removeIf(heading -> heading.isBlank() || !seen.add(HeaderDetector.loose(heading)));
        if (headings.isEmpty() || !isValid(schema, request)) {
            return Map.of();
        }
        Map<Integer, TypeInference> guesses = Maps.toMap(headings.keySet(), field -> new TypeInference());
        UnknownColumns.forEachCell(
                schema,
                request,
                (field, text, isTyped) ->
                        Optional.ofNullable(guesses.get(field)).ifPresent(guess -> guess.see(text, isTyped)));
        Map<Column, String> columns = new LinkedHashMap<>();
        guesses.forEach((field, guess) -> {
            String heading = requireNonNull(headings.get(field));
            String name = IdentifierSanitizer.columnName(heading, taken);
            columns.put(
                    new Column(name, guess.typeWithoutKeys(name, schema.feed()).toLowerCase(Locale.ROOT)), heading);
        });
        return ImmutableMap.copyOf(columns);
    }

    private static boolean isValid(FeedSchema schema, ValidationRequest request) throws IOException {
        try (ValidationResult result = FileValidator.read(schema, request, RowSink.discarding(), bytes -> {})) {
            return result instanceof ValidationResult.Accepted;
        }
    }
}
