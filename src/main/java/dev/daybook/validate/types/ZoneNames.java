package dev.daybook.validate.types;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The offsets that zone abbreviations stand for. Java takes each for a region, and so reads EST in July as summer time
 * and BST as the time of Bangladesh.
 */
final class ZoneNames {
    static final Pattern WORD = Pattern.compile("(?<![\\p{L}/])\\p{Alpha}{3,4}(?![\\p{L}/_+-])");

    private static final Map<String, ZoneOffset> CERTAIN = Pattern.compile("(\\w+)(\\S+)")
            .matcher("""
            UTC+00 GMT+00 WET+00 WEST+01 CET+01 CEST+02 MEZ+01 MESZ+02 EET+02 EEST+03 MSK+03 WAT+01 CAT+02 SAST+02 EAT+03
            PKT+05 WIB+07 SGT+08 HKT+08 JST+09 KST+09 AWST+08 ACST+09:30 ACDT+10:30 AEST+10 AEDT+11 NZST+12 NZDT+13
            BRT-03 ART-03 NST-03:30 NDT-02:30 ADT-03 EST-05 EDT-04 MST-07 MDT-06 PST-08 PDT-07 AKST-09 AKDT-08 HST-10
            """)
            .results()
            .collect(toMap(entry -> entry.group(1), entry -> ZoneOffset.of(entry.group(2))));

    /** One meaning of an abbreviation that has several, and a region where it has that meaning. */
    private record Meaning(String name, ZoneOffset offset, ZoneId region) {
        Meaning(String name, String offset, String region) {
            this(name, ZoneOffset.of(offset), ZoneId.of(region));
        }

        boolean holdsIn(ZoneId zone) {
            return Stream.of("2024-01-15T00:00:00Z", "2024-07-15T00:00:00Z")
                    .map(Instant::parse)
                    .allMatch(day -> zone.getRules()
                            .getOffset(day)
                            .equals(region.getRules().getOffset(day)));
        }
    }

    private static final List<Meaning> UNCERTAIN = List.of(
            new Meaning("BST", "+01", "Europe/London"),
            new Meaning("BST", "+06", "Asia/Dhaka"),
            new Meaning("IST", "+05:30", "Asia/Kolkata"),
            new Meaning("IST", "+01", "Europe/Dublin"),
            new Meaning("IST", "+02", "Asia/Jerusalem"),
            new Meaning("CST", "-06", "America/Chicago"),
            new Meaning("CST", "+08", "Asia/Shanghai"),
            new Meaning("CDT", "-05", "America/Chicago"),
            new Meaning("CDT", "-04", "America/Havana"),
            new Meaning("AST", "-04", "America/Halifax"),
            new Meaning("AST", "+03", "Asia/Riyadh"));

    private final CellSyntax syntax;
    private final Map<String, ZoneOffset> offsets = new HashMap<>(CERTAIN);

    ZoneNames(CellSyntax syntax) {
        this.syntax = syntax;
        UNCERTAIN.stream()
                .filter(meaning -> meaning.holdsIn(syntax.format().zone()))
                .forEach(meaning -> offsets.put(meaning.name(), meaning.offset()));
        offsets.putAll(syntax.format().zoneNames());
    }

    Optional<ZoneOffset> offsetOf(String name) {
        return Optional.ofNullable(offsets.get(name.toUpperCase(Locale.ROOT)));
    }

    String withOffsets(String text) {
        return WORD.matcher(text)
                .replaceAll(
                        word -> offsetOf(word.group()).map(ZoneOffset::getId).orElse(word.group()));
    }

    TimeResult unknown(String written) {
        String name = written.toUpperCase(Locale.ROOT);
        List<Meaning> meanings = UNCERTAIN.stream()
                .filter(meaning -> meaning.name().equals(name))
                .toList();
        return new TimeResult.Invalid(
                meanings.isEmpty()
                        ? "has a zone whose offset is not known; give it, as in " + setting(name, "+HH:MM")
                        : "has a zone with several meanings; "
                                + meanings.stream()
                                        .map(meaning -> "for " + meaning.region() + ", set "
                                                + setting(name, meaning.offset().getId()))
                                        .collect(joining(", or ")));
    }

    private String setting(String name, String offset) {
        return syntax.setting("zoneNames", "{" + name + ": \"" + offset + "\"}");
    }
}
