package dev.daybook.infer;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.daybook.base.MessageText;
import dev.daybook.config.Column;
import dev.daybook.config.Conventions;
import dev.daybook.config.Conventions.Aspect;
import dev.daybook.config.TableName;
import dev.daybook.config.YamlText;
import dev.daybook.hql.Quoting;
import dev.daybook.validate.HeaderDetector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The columns of a new feed: their names and types, what the feed says of each, and notes for the user. */
record InferredColumns(List<Column> columns, List<String> rules, List<String> notes) {
    /** {@code given} holds the readings that the user has named. */
    static InferredColumns of(SampleProfiler survey, Conventions given) {
        Map<String, Long> alike = survey.columns().stream()
                .collect(groupingBy(found -> HeaderDetector.loose(found.heading), Collectors.counting()));
        Set<String> taken = new HashSet<>();
        Map<String, SampleProfiler.Found> partial = new LinkedHashMap<>();
        InferredColumns all = new InferredColumns(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (SampleProfiler.Found found : survey.columns()) {
            String name = IdentifierSanitizer.columnName(found.heading, taken);
            TypeInference.Choice choice = found.guess.choose(name, given.get(Aspect.READING, name));
            List<String> keys = new ArrayList<>();
            String loose = HeaderDetector.loose(found.heading);
            if (survey.hasHeader()
                    && (!HeaderDetector.loose(name).equals(loose) || alike.getOrDefault(loose, 0L) > 1)) {
                keys.add("aliases: " + YamlText.list(List.of(found.heading)));
            }
            if (found.fields.size() < survey.files()) {
                keys.add(survey.hasHeader() ? "mayBeAbsent: header" : "mayBeAbsent: true");
                partial.put(name, found);
            }
            keys.addAll(choice.keys());
            all.columns.add(new Column(name, choice.type().toLowerCase(Locale.ROOT)));
            if (!keys.isEmpty()) {
                all.rules.add(name + ": {" + String.join(", ", keys) + "}");
            }
            if (!choice.caveat().isEmpty()) {
                all.notes.add(name + " " + choice.caveat() + ".");
            }
        }
        if (!partial.isEmpty()) {
            all.notes.add(
                    "Only some samples have " + MessageText.some(partial.keySet()) + ". The others load NULL there.");
            renames(partial).limit(10).forEach(all.notes::add);
        }
        return all;
    }

    /** Two columns that no sample has together, and that have the same place or similar names, may be one. */
    private static Stream<String> renames(Map<String, SampleProfiler.Found> partial) {
        List<Map.Entry<String, SampleProfiler.Found>> entries = List.copyOf(partial.entrySet());
        return IntStream.range(0, entries.size()).boxed().flatMap(index -> {
            String name = entries.get(index).getKey();
            SampleProfiler.Found later = entries.get(index).getValue();
            return entries.subList(0, index).stream()
                    .filter(earlier ->
                            Collections.disjoint(earlier.getValue().fields.keySet(), later.fields.keySet()))
                    .filter(earlier -> name.contains(earlier.getKey())
                            || earlier.getKey().contains(name)
                            || !Collections.disjoint(
                                    Set.copyOf(earlier.getValue().fields.values()), Set.copyOf(later.fields.values())))
                    .limit(1)
                    .map(earlier -> "No sample has both " + earlier.getKey() + " and " + name
                            + ". If they are one column, remove " + name
                            + " from the DDL and the feed, and set columns." + earlier.getKey() + ".aliases: "
                            + YamlText.list(List.of(later.heading)) + ".");
        });
    }

    Set<String> numbers() {
        return columns.stream()
                .filter(column -> column.type().matches("bigint|double|decimal.*"))
                .map(Column::name)
                .collect(toSet());
    }

    String ddl(TableName table) {
        Set<String> names = columns.stream().map(Column::name).collect(toCollection(HashSet::new));
        return (table.database().equals("default")
                        ? ""
                        : "CREATE DATABASE IF NOT EXISTS " + Quoting.identifier(table.database()) + ";\n\n")
                + "CREATE EXTERNAL TABLE " + table.hql() + " (\n"
                + columns.stream()
                        .map(column -> "  "
                                + (column.name().matches("\\w+") ? column.name() : Quoting.identifier(column.name()))
                                + " " + column.type().toUpperCase(Locale.ROOT))
                        .collect(joining(",\n"))
                + "\n)\nPARTITIONED BY (" + IdentifierSanitizer.free(names.contains("dt") ? "load_dt" : "dt", names)
                + " STRING)\nSTORED AS ORC;\n";
    }
}
