package dev.daybook.infer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Maps;
import dev.daybook.base.MessageText;
import dev.daybook.config.Conventions;
import dev.daybook.config.Conventions.Aspect;
import dev.daybook.config.Feed;
import dev.daybook.config.FileNameSpec;
import dev.daybook.config.TableName;
import dev.daybook.config.Trailer;
import dev.daybook.config.YamlText;
import dev.daybook.source.csv.FileRejectedException;
import dev.daybook.validate.FeedSchema;
import dev.daybook.validate.FileValidator;
import dev.daybook.validate.RowSink;
import dev.daybook.validate.ValidationRequest;
import dev.daybook.validate.ValidationResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a feed from a family of samples, and then validates each sample against it as a load would. */
public final class FeedInference {
    /** What the user has said of the samples. A value is null if it was not given. */
    public record Hints(
            Conventions conventions,
            @Nullable Boolean header,
            @Nullable String sheet) {}

    private static final int MOST_SKIPS = 30;

    private final String name;
    private final TableName table;
    private final NameFamily family;
    private final Hints hints;
    private final Path work;

    /** The trailers that each sample was found to have, of those that the feed did not declare. */
    private final List<List<Trailer>> undeclared = new ArrayList<>();

    /** {@code work} is a folder for the files that validation writes. */
    public FeedInference(String name, TableName table, NameFamily family, Hints hints, Path work) {
        this.name = name;
        this.table = table;
        this.family = family;
        this.hints = hints;
        this.work = work;
    }

    public InferredFeed infer() throws IOException {
        InferredFeed draft = infer(List.of());
        List<Trailer> trailers = commonTrailers(draft.valid());
        return trailers.isEmpty() ? draft : infer(trailers);
    }

    /** A trailer is declared if most valid samples have it. Its figures are checked if they were right in all. */
    private List<Trailer> commonTrailers(int samplesWithNone) {
        int samples = undeclared.size() + samplesWithNone;
        return undeclared.stream()
                .flatMap(List::stream)
                .collect(groupingBy(
                        trailer -> trailer.description().toLowerCase(Locale.ROOT),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .filter(alike -> 2 * alike.size() >= samples
                        || (alike.size() > 2 && !alike.getFirst().label().isEmpty()))
                .map(alike -> {
                    Trailer first = alike.getFirst();
                    boolean inAll = alike.size() == samples;
                    Map<String, Integer> sums = new LinkedHashMap<>(inAll ? first.sumFields() : Map.of());
                    alike.forEach(
                            other -> sums.entrySet().retainAll(other.sumFields().entrySet()));
                    boolean counts = inAll
                            && alike.stream().allMatch(other -> Objects.equals(other.countField(), first.countField()));
                    return new Trailer(
                            "", first.label(), first.emptyFields(), counts ? first.countField() : null, sums, !inAll);
                })
                .toList();
    }

    private InferredFeed infer(List<Trailer> trailers) throws IOException {
        Feed bare = Feed.parse(name, start(trailers));
        FileNameSpec naming = requireNonNull(bare.naming());
        OddFiles odd = new OddFiles();
        SampleProfiler survey = new SampleProfiler(bare.format(), hints.header());
        Map<Sample, FileNameSpec.ParsedName> readable = new LinkedHashMap<>();
        for (Sample sample : family.samples()) {
            try {
                FileNameSpec.ParsedName parsed = naming.read(sample.name())
                        .orElseThrow(() ->
                                new FileRejectedException(0, "the name does not fit the pattern " + family.pattern()));
                if (parsed.date() != null && readable.containsValue(parsed)) {
                    throw new FileRejectedException(
                            0,
                            "another sample has this name, and one would replace the other. If they add up, make their folders parts");
                }
                survey.read(sample);
                readable.put(sample, parsed);
            } catch (FileRejectedException | DateTimeException refusal) {
                odd.add(
                        sample.name(),
                        String.valueOf(refusal.getMessage())
                                .replace("daybook load or reload", "daybook add, load or reload"));
            }
        }
        if (readable.isEmpty() || survey.columns().isEmpty()) {
            return new InferredFeed(name, "", "", List.of(), 0, odd);
        }
        List<String> notes = new ArrayList<>(family.notes());
        if (!naming.file().hasDate()) {
            notes.add("The name has no date. Load such files with --date, or add date: arrival to the feed.");
        }
        trailers.forEach(
                trailer -> notes.add("The row " + trailer.description() + " holds totals, so it is not loaded."));
        InferredColumns columns = InferredColumns.of(survey, hints.conventions());
        StringBuilder yaml = new StringBuilder(start(trailers.stream()
                .map(trailer -> summingOnly(columns.numbers(), trailer))
                .toList()));
        describeShape(survey, yaml, notes);
        notes.addAll(columns.notes());
        if (survey.hasHeader()
                && hints.header() == null
                && survey.columns().stream().noneMatch(column -> column.guess.isTyped())) {
            notes.add(
                    "All columns are text, so the first row is taken for the header. If it is data, add the files with --no-header instead.");
        }
        yaml.append(columns.rules().isEmpty() ? "" : "columns:" + MessageText.indented(columns.rules()) + "\n");
        int valid = validate(
                new FeedSchema(Feed.parse(name, yaml.toString()), columns.columns(), null), readable, odd, notes);
        return new InferredFeed(name, yaml.toString(), columns.ddl(table), notes, valid, odd);
    }

    /** Without its trailer, a column may turn out to have another type than it seemed to. */
    private static Trailer summingOnly(Set<String> numbers, Trailer trailer) {
        return new Trailer(
                "",
                trailer.label(),
                trailer.emptyFields(),
                trailer.countField(),
                Maps.filterKeys(trailer.sumFields(), numbers::contains),
                trailer.optional());
    }

    private String start(List<Trailer> trailers) {
        return "# yaml-language-server: $schema=../schemas/feed.schema.json\nfile: " + YamlText.quoted(family.pattern())
                + "\ntable: " + table + "\n"
                + (family.hasParts() ? "parts: {" + NameFamily.PART + ": any}\n" : "")
                + hints.conventions()
                        .get(Aspect.ENCODING)
                        .map(encoding -> "encoding: " + encoding + "\n")
                        .orElse("")
                + (hints.sheet() == null ? "" : "sheet: " + YamlText.quoted(hints.sheet()) + "\n")
                + list("trailer", trailers.stream().map(Trailer::toYaml));
    }

    private static String list(String key, Stream<String> items) {
        List<String> lines = items.map(item -> "- " + item).toList();
        return lines.isEmpty() ? "" : key + ":" + MessageText.indented(lines) + "\n";
    }

    private static void describeShape(SampleProfiler survey, StringBuilder yaml, List<String> notes) {
        if (!survey.hasHeader()) {
            yaml.append("header: false\n");
            notes.add(
                    "No one row names the columns, so they are matched by position. Look over their names in the DDL before the first load.");
        }
        if (survey.hasMixedEndings()) {
            yaml.append("finalLineEnd: optional\n");
        }
        if (!survey.skipped().isEmpty()) {
            yaml.append(list(
                    "skip", survey.skipped().keySet().stream().limit(MOST_SKIPS).map(YamlText::quoted)));
            notes.add("These lines are not data, and are skipped: "
                    + MessageText.some(survey.skipped().values().stream()
                            .map(MessageText::quoted)
                            .toList()) + ".");
        }
    }

    /** Returns how many of the samples are valid. */
    private int validate(
            FeedSchema schema, Map<Sample, FileNameSpec.ParsedName> samples, OddFiles odd, List<String> notes)
            throws IOException {
        Conventions remembered = Conventions.NONE;
        Map<String, FileNameSpec.ParsedName> byRows = new HashMap<>();
        Set<String> remarks = new LinkedHashSet<>();
        int valid = 0;
        for (Map.Entry<Sample, FileNameSpec.ParsedName> sample : samples.entrySet()) {
            FileNameSpec.ParsedName parsed = sample.getValue();
            ValidationRequest request = new ValidationRequest(
                    sample.getKey().file(), parsed.date(), parsed.parts(), Conventions.NONE, remembered, work);
            try (ValidationResult result = FileValidator.read(schema, request, RowSink.discarding(), bytes -> {})) {
                switch (result) {
                    case ValidationResult.Rejected rejected -> {
                        odd.add(
                                sample.getKey().name(),
                                rejected.details().isEmpty()
                                                || !rejected.trailers().isEmpty()
                                        ? rejected.headline()
                                        : rejected.details().getFirst());
                        if (!rejected.trailers().isEmpty()) {
                            undeclared.add(rejected.trailers());
                        }
                    }
                    case ValidationResult.Accepted accepted -> {
                        remembered = accepted.conventions().inheritable();
                        remarks.addAll(accepted.notes());
                        if (Objects.equals(
                                byRows.computeIfAbsent(parsed.parts() + accepted.rowsDigest(), rows -> parsed)
                                        .date(),
                                parsed.date())) {
                            valid++;
                        } else {
                            odd.add(
                                    sample.getKey().name(),
                                    "the rows are the same as an earlier date's; if that can be right, set allowRepeats: true");
                        }
                    }
                }
            }
        }
        remarks.stream().limit(5).forEach(notes::add);
        return valid;
    }
}
