package dev.daybook.config;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * How a feed's files are named, and how to tell that one is complete.
 *
 * @param parts the allowed values of each extra placeholder in the name; an empty list allows any value
 * @param settle how long a file must stay unchanged to count as complete
 * @param doneFile the name of the marker that follows a complete file, with {name} or {stem} in it
 */
public record FileNameSpec(
        NameTemplate file,
        boolean datedOnArrival,
        int dateOffset,
        Map<String, List<String>> parts,
        Duration settle,
        @Nullable String doneFile) {
    static final List<String> KEYS = List.of("file", "date", "dateOffset", "parts", "ready");
    public static final Duration DEFAULT_SETTLE = Duration.ofSeconds(5);
    private static final String VERSION = "version";
    private static final Pattern COPY_SUFFIX = Pattern.compile(" ?\\((\\d{1,6})\\)(?=(\\.\\w+)*$)");

    /**
     * What a file's name says.
     *
     * @param sequence the version and time of day, by which resends are ordered
     */
    public record ParsedName(@Nullable LocalDate date, Map<String, String> parts, String sequence, int copy) {}

    private enum DateSource {
        ARRIVAL
    }

    static FileNameSpec read(YamlNode yaml) {
        Map<String, List<String>> parts = new TreeMap<>();
        Map<String, String> placeholders = new TreeMap<>(Map.of(VERSION, "[^/]*?"));
        yaml.get("parts")
                .ifPresent(declared -> declared.entries().forEach((name, values) -> {
                    List<String> listed = values.isScalar() && values.text().equals("any")
                            ? List.of()
                            : declared.list(name, value -> value);
                    parts.put(name, listed);
                    placeholders.put(
                            name,
                            listed.isEmpty()
                                    ? "[^/]+?"
                                    : listed.stream().map(Pattern::quote).collect(joining("|")));
                }));
        NameTemplate file = yaml.require("file").as(text -> new NameTemplate(checked(text), placeholders));
        for (String part : parts.keySet()) {
            if (!file.has(part) || part.equals(VERSION) || part.equals("date")) {
                throw yaml.require("parts").error("the part " + part + " needs a placeholder of its own in file.");
            }
        }
        boolean onArrival = yaml.choice("date", List.of(DateSource.ARRIVAL)).isPresent();
        if (onArrival && file.hasDate()) {
            throw yaml.require("date").error("date: arrival is for names without {date}. Remove one of the two.");
        }
        Optional<YamlNode> ready = yaml.get("ready").map(value -> value.allowing(List.of("settle", "doneFile")));
        return new FileNameSpec(
                file,
                onArrival,
                yaml.value("dateOffset", Short::parseShort).orElse((short) 0),
                parts,
                ready.flatMap(value -> value.value("settle", Durations::parse)).orElse(DEFAULT_SETTLE),
                ready.flatMap(value -> value.value("doneFile", FileNameSpec::checkedDoneFile))
                        .orElse(null));
    }

    private static String checked(String file) {
        if (file.contains("*")) {
            throw new IllegalArgumentException(
                    "write {version} for text that differs between resends, or declare parts for files that add up");
        }
        if (isContainer(file)) {
            throw new IllegalArgumentException("name the file inside it. Any zip or tar file that arrives is unpacked");
        }
        return uncompressed(Normalizer.normalize(file, Normalizer.Form.NFC));
    }

    private static String checkedDoneFile(String text) {
        if (!text.matches("[^/{}]*\\{(name|stem)}[^/{}]*") || text.equals("{name}") || text.equals("{stem}")) {
            throw new IllegalArgumentException("write it with {name} or {stem}, such as \"{name}.done\"");
        }
        return text;
    }

    private static String uncompressed(String name) {
        return name.replaceFirst("(?i)\\.(gz|bz2|xz|zst)$", "");
    }

    /** Removes a copy suffix such as " (2)" and an extension such as .gz, which do not affect what a name means. */
    public static String plain(String name) {
        return uncompressed(COPY_SUFFIX
                .matcher(Normalizer.normalize(name, Normalizer.Form.NFC))
                .replaceAll(""));
    }

    /** Whether the name is that of a zip or tar file, whose members count as files of their own. */
    public static boolean isContainer(String name) {
        return plain(name).matches("(?is).*\\.(zip|tar|tgz|tbz2?|txz|tzst)");
    }

    /** The number in a suffix such as " (2)", or 0. */
    public static int copyNumber(String name) {
        Matcher copy = COPY_SUFFIX.matcher(name);
        return copy.find() ? Integer.parseInt(copy.group(1)) : 0;
    }

    /** Returns the end of a path, with as many segments as the pattern has. */
    private String tail(String path) {
        List<String> names = List.of(path.split("/", -1));
        return String.join(
                "/",
                names.subList(
                        Math.max(0, names.size() - 1 - StringUtils.countMatches(file.toString(), '/')), names.size()));
    }

    public boolean fits(String path) {
        return file.fits(plain(tail(path))) || file.fits(uncompressed(tail(path)));
    }

    /**
     * Reads a name, or a path that ends in one.
     *
     * @throws DateTimeException if the date in it is impossible
     */
    public Optional<ParsedName> read(String path) {
        int copyNumber = copyNumber(path);
        return file.match(plain(tail(path)))
                .or(() -> file.match(uncompressed(tail(path))))
                .map(match -> {
                    Map<String, String> found = new TreeMap<>();
                    parts.forEach((part, listed) -> {
                        String value = match.values().getOrDefault(part, "");
                        found.put(
                                part,
                                listed.stream()
                                        .filter(value::equalsIgnoreCase)
                                        .findFirst()
                                        .orElse(value));
                    });
                    LocalDateTime time = match.time();
                    String version = match.values().getOrDefault(VERSION, "");
                    return time == null
                            ? new ParsedName(null, found, version, copyNumber)
                            : new ParsedName(
                                    time.toLocalDate().plusDays(dateOffset),
                                    found,
                                    version + " " + time.toLocalTime().toNanoOfDay(),
                                    copyNumber);
                });
    }

    public Optional<Path> doneFileOf(Path data) {
        String name = data.getFileName().toString();
        return Optional.ofNullable(doneFile)
                .map(marker -> data.resolveSibling(marker.replace("{name}", name)
                        .replace("{stem}", StringUtils.substringBeforeLast(uncompressed(name), "."))));
    }

    public boolean isDoneFile(String name) {
        if (doneFile == null) {
            return false;
        }
        return name.startsWith(StringUtils.substringBefore(doneFile, "{"))
                && name.endsWith(StringUtils.substringAfter(doneFile, "}"));
    }

    /** Lists the combinations of parts that make a day complete. It is empty if a part may have any value. */
    public List<Map<String, String>> expectedParts() {
        List<String> names = List.copyOf(parts.keySet());
        return Lists.cartesianProduct(List.copyOf(parts.values())).stream()
                .<Map<String, String>>map(values -> {
                    Map<String, String> combination = new TreeMap<>();
                    IntStream.range(0, names.size()).forEach(i -> combination.put(names.get(i), values.get(i)));
                    return combination;
                })
                .toList();
    }
}
