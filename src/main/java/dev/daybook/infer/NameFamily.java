package dev.daybook.infer;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Samples whose names differ only in their date, and perhaps in a number after it.
 *
 * @param pattern the feed's {@code file}
 * @param hasParts whether that number tells apart the files of one date, which add up
 */
public record NameFamily(String pattern, boolean hasParts, List<String> notes, List<Sample> samples) {
    static final String PART = "file_number";

    /** Those whose date does not fit the pattern of most are left out. It is empty if two patterns fit as many. */
    static Optional<NameFamily> of(List<DatedName> given, OddFiles odd) {
        DatedName first = given.getFirst();
        if (!first.hasDate()) {
            return Optional.of(new NameFamily(
                    first.before(),
                    false,
                    List.of(),
                    given.stream().map(DatedName::sample).toList()));
        }
        // In a name such as x_20240101_20240301, a first date that never changes is only where a running total starts.
        boolean startsAlike = given.size() > 1
                && given.stream()
                        .allMatch(name -> name.day().equals(first.day())
                                && name.atNextDate().hasDate());
        List<DatedName> names =
                startsAlike ? given.stream().map(DatedName::atNextDate).toList() : given;
        Map<String, Long> fitting = names.stream()
                .flatMap(name -> name.patterns().stream())
                .collect(groupingBy(pattern -> pattern, LinkedHashMap::new, Collectors.counting()));
        long most = Collections.max(fitting.values());
        List<String> best = fitting.keySet().stream()
                .filter(pattern -> fitting.getOrDefault(pattern, 0L) == most)
                .toList();
        if (best.size() > 1) {
            DatedName example = names.getFirst();
            names.forEach(name -> odd.add(
                    name.sample().name(),
                    "the date could be read in more than one way. Give more samples, or say which with "
                            + best.stream()
                                    .map(day -> "--file \"" + example.before() + example.placeholder(day)
                                            + example.after() + "\"")
                                    .collect(joining(" or "))));
            return Optional.empty();
        }
        Map<Boolean, List<DatedName>> byFit = names.stream()
                .collect(Collectors.partitioningBy(name -> name.patterns().contains(best.getFirst())));
        byFit.getOrDefault(false, List.of())
                .forEach(name ->
                        odd.add(name.sample().name(), "the date is not in the form of the others, " + best.getFirst()));
        return Optional.of(withPattern(byFit.getOrDefault(true, List.of()), best.getFirst()));
    }

    private static NameFamily withPattern(List<DatedName> names, String dayPattern) {
        DatedName first = names.stream()
                .filter(name -> name.after().contains(DatedName.VERSION_PLACEHOLDER))
                .findFirst()
                .orElse(names.getFirst());
        List<Sample> samples = names.stream().map(DatedName::sample).toList();
        String start = first.before() + first.placeholder(dayPattern);
        List<MatchResult> numbers =
                DatedName.NUMBER.matcher(first.after()).results().toList();
        List<MatchResult> varying = IntStream.range(0, numbers.size())
                .filter(index -> first.atNextDate().hasDate()
                        || names.stream()
                                .anyMatch(name -> !numberIn(name, index)
                                        .equals(numbers.get(index).group())))
                .mapToObj(numbers::get)
                .toList();
        if (varying.isEmpty()) {
            return new NameFamily(start + first.after(), false, List.of(), samples);
        }
        String lead = first.after().substring(0, varying.getFirst().start());
        boolean hasParts = names.stream().map(DatedName::day).distinct().count() < names.size()
                && !first.atNextDate().hasDate()
                && !lead.matches("(?i).*(?:[-_. ]v|rev|version)[-_. ]?");
        return new NameFamily(
                start
                        + lead
                        + (hasParts ? "{" + PART + "}" : "{version}")
                        + first.after().substring(varying.getLast().end()),
                hasParts,
                List.of(
                        hasParts
                                ? "A date's numbered files add up. If a higher number replaces the others instead, write {version} for {"
                                        + PART + "} and remove parts."
                                : "The number after the date is taken for a version, so a date's later file replaces its earlier one. If they add up instead, declare parts."),
                samples);
    }

    private static String numberIn(DatedName name, int index) {
        return DatedName.NUMBER
                .matcher(name.after())
                .results()
                .skip(index)
                .findFirst()
                .map(MatchResult::group)
                .orElse("");
    }

    /** From the words in the pattern or, if it has none, from the samples' folder. It is added to the names that are taken. */
    public String feedName(Set<String> taken) {
        String name = Stream.of(
                        pattern.replaceAll("\\{[^}]*}", " ").replaceFirst("\\.\\w+$", ""),
                        String.valueOf(samples.getFirst().origin().getFileName()),
                        "feed")
                .map(text -> IdentifierSanitizer.words(text).replaceAll("[^a-z0-9_]", ""))
                .filter(words -> words.matches(".*[a-z].*"))
                .map(words -> IdentifierSanitizer.unreserved(StringUtils.strip(words, "_"), "t_"))
                .findFirst()
                .orElseThrow();
        return IdentifierSanitizer.free(name, taken);
    }
}
