package dev.daybook.validate;

import static java.util.stream.Collectors.joining;

import dev.daybook.config.Trailer;
import dev.daybook.config.YamlText;
import dev.daybook.source.csv.ValidationError;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides whether the totals that were found reject a file, and what to advise. */
final class TotalsCheck {
    /** {@code trailers} would declare the rows. There are none if the advice is to skip them. */
    record Refusal(ValidationError fault, List<Trailer> trailers) {}

    private final TotalsDetector detector;
    private final List<TotalsDetector.Found> totals;

    TotalsCheck(TotalsDetector detector, long rowsRead) {
        this.detector = detector;
        this.totals = detector.find(rowsRead);
    }

    /** For a file that its bad rows reject. If they are all totals, that is the better reason. */
    Optional<Refusal> explaining(long badRows) {
        return totals.stream().filter(found -> !found.isGood()).count() == badRows
                ? Optional.of(asTrailers())
                : Optional.empty();
    }

    /** For a file that would otherwise load. Totals on the given lines have been set aside as bad rows. */
    Optional<Refusal> ofLoadedRows(Set<Long> badLines) {
        List<FilePreview.Line> subtotals = detector.subtotals().stream()
                .filter(row -> !badLines.contains(row.number()))
                .toList();
        boolean isTrailer = subtotals.size() == 1
                && totals.stream().anyMatch(found -> found.line().equals(subtotals.getFirst()) && !found.isAboveData());
        if (!subtotals.isEmpty() && !isTrailer) {
            List<String> patterns = subtotals.stream()
                    .map(row -> SkipAdvice.patternFor(row.raw()))
                    .distinct()
                    .toList();
            return Optional.of(
                    refusal(subtotals.getFirst(), "in the feed, add to skip: " + YamlText.list(patterns), List.of()));
        }
        return totals.stream().anyMatch(TotalsDetector.Found::isGood) ? Optional.of(asTrailers()) : Optional.empty();
    }

    private Refusal asTrailers() {
        List<Trailer> trailers = totals.stream()
                .flatMap(found -> Stream.ofNullable(found.trailer()))
                .toList();
        return refusal(
                totals.getFirst().line(),
                trailers.isEmpty()
                        ? "have it removed"
                        : trailers.stream()
                                .map(Trailer::toYaml)
                                .collect(joining(", ", "in the feed, add to trailer: [", "]")),
                trailers);
    }

    private static Refusal refusal(FilePreview.Line row, String advice, List<Trailer> trailers) {
        return new Refusal(
                new ValidationError(
                        row.number(),
                        "",
                        row.raw(),
                        Suspicion.TOTALS.phrase() + "; " + advice
                                + ", or if it is data, give the file to daybook load --force"),
                trailers);
    }
}
