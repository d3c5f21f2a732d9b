package dev.daybook.infer;

import dev.daybook.base.MessageText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Sorts the files of an untidy folder into families of names, and the odd ones that belong to none. */
public final class NameFamilies {
    /** A name is taken for a mistake if a family like it has this many times as many files. */
    private static final int OUTNUMBERED = 3;

    private static final Pattern NOT_DATA = Pattern.compile(
            "(?i)(readme|licen[cs]e|changelog)(\\..*)?|.*\\.(md|rst|html?|png|jpe?g|gif|svg|docx?|pptx?|py|r|sh|js|ipynb|ya?ml|log|done|md5|sha\\d+)");

    private NameFamilies() {}

    /** The largest family comes first. */
    public static List<NameFamily> group(List<Sample> samples, OddFiles odd) {
        Map<String, List<DatedName>> byShape = new TreeMap<>();
        for (Sample sample : samples) {
            DatedName name = DatedName.of(sample, 0);
            if (NOT_DATA.matcher(sample.name()).matches() && samples.size() > 1) {
                odd.add(sample.name(), "the name is not that of a data file");
            } else {
                byShape.computeIfAbsent(name.shape(), shape -> new ArrayList<>())
                        .add(name);
            }
        }
        List<List<DatedName>> groups = byShape.values().stream()
                .sorted(Comparator.comparingInt(group -> -group.size()))
                .toList();
        List<NameFamily> families = new ArrayList<>();
        for (List<DatedName> group : groups) {
            oddity(group, groups)
                    .ifPresentOrElse(
                            reason ->
                                    group.forEach(name -> odd.add(name.sample().name(), reason)),
                            () -> NameFamily.of(group, odd).ifPresent(families::add));
        }
        return families;
    }

    private static Optional<String> oddity(List<DatedName> group, List<List<DatedName>> groups) {
        DatedName name = group.getFirst();
        List<List<DatedName>> dated =
                groups.stream().filter(other -> other.getFirst().hasDate()).toList();
        return dated.stream()
                .filter(other -> !name.hasDate() || other.size() >= OUTNUMBERED * group.size())
                .map(List::getFirst)
                .filter(other -> resembles(name, other))
                .findFirst()
                .map(other -> "the name is nearly that of "
                        + MessageText.oneLine(other.sample().name())
                        + " and its like. Rename it, or if it is another feed's, add it by itself")
                .or(() -> Optional.of("the name has no date. If it is data, add it by itself")
                        .filter(reason -> !name.hasDate() && !name.sample().isNamed() && !dated.isEmpty()));
    }

    private static boolean resembles(DatedName name, DatedName other) {
        return name.stem().equals(other.stem())
                || (other.stem().length() > 4
                        && LevenshteinDistance.getDefaultInstance().apply(name.stem(), other.stem()) == 1)
                || (name.before().equalsIgnoreCase(other.before())
                        && name.stem().startsWith(other.stem()));
    }
}
