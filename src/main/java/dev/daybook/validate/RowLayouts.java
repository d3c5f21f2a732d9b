package dev.daybook.validate;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.daybook.config.ColumnRules;
import dev.daybook.config.Conventions.Aspect;
import dev.daybook.config.Feed;
import dev.daybook.config.YamlText;
import dev.daybook.source.csv.FileRejectedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Works out how many fields a file's rows have and, for a file without a header, which separator parts them. */
final class RowLayouts {
    private final Feed feed;
    private final ValidationRequest request;
    private final List<String> names;

    RowLayouts(FeedSchema schema, ValidationRequest request) {
        this.feed = schema.feed();
        this.request = request;
        this.names = schema.row().getFieldNames();
    }

    ColumnMapping byHeader(
            FilePreview.Split split,
            FilePreview.Line header,
            List<Integer> fields,
            Map<Integer, String> unknown,
            List<String> notes) {
        int width = header.filledWidth();
        List<FilePreview.Line> rows = split.lines().stream()
                .filter(line -> line.number() > header.number())
                .toList();
        return new ColumnMapping(
                split.dialect(),
                header.number() + 1,
                header,
                fields,
                width,
                fewest(fields, width),
                usualWidth(split, rows, width, header.fields().size()),
                rows,
                unknown,
                notes);
    }

    ColumnMapping byPosition(List<FilePreview.Split> splits, long firstLine) {
        List<Integer> fields = new ArrayList<>();
        int width = 0;
        for (String name : names) {
            fields.add(request.partFor(name).isPresent() ? ColumnMapping.ABSENT : width++);
        }
        int fewest = fewest(fields, width);
        // With one column there is no evidence for any delimiter. A ranking would pick one that the file lacks.
        FilePreview.Split split = width == 1 ? splits.getFirst() : fittest(splits, fewest, width);
        return new ColumnMapping(
                split.dialect(),
                firstLine,
                null,
                fields,
                width,
                fewest,
                usualWidth(split, split.lines(), width, width),
                split.lines(),
                Map.of(),
                List.of());
    }

    private FilePreview.Split fittest(List<FilePreview.Split> splits, int fewest, int width) {
        ToLongFunction<FilePreview.Split> fitting = split -> split.lines().stream()
                .filter(line -> line.fields().size() >= Math.max(2, fewest) && line.filledWidth() <= width)
                .count();
        Predicate<FilePreview.Split> isUsual = split -> request.known(Aspect.DELIMITER)
                .equals(Optional.of(split.dialect().delimiter()));
        List<FilePreview.Split> ranked = splits.stream()
                .sorted(Comparator.comparingLong(fitting)
                        .thenComparing(isUsual::test)
                        .thenComparingLong(split -> split.lines().stream()
                                .filter(line -> line.fields().size() > 1)
                                .count())
                        .reversed())
                .toList();
        FilePreview.Split best = ranked.getFirst();
        if (ranked.size() > 1
                && !isUsual.test(best)
                && fitting.applyAsLong(best) > 0
                && fitting.applyAsLong(ranked.get(1)) == fitting.applyAsLong(best)) {
            throw new FileRejectedException(
                    0,
                    "two separators split the rows into the table's columns; "
                            + ranked.stream()
                                    .limit(2)
                                    .map(split -> "set delimiter: "
                                            + YamlText.quoted(split.dialect().delimiter()))
                                    .collect(joining(", or ")));
        }
        return best;
    }

    /** One row with a separator too many may have a split value, so it makes a habit only if the feed is known for it. */
    private int usualWidth(FilePreview.Split split, List<FilePreview.Line> rows, int width, int headerWidth) {
        if (split.dialect().isWorkbook()) {
            return width;
        }
        int remembered = width
                + request.known(Aspect.TRAILING_SEPARATORS)
                        .map(Integer::parseInt)
                        .orElse(0);
        return rows.stream()
                .filter(line -> line.fields().size() >= width
                        && (line.filledWidth() <= width || line.fields().size() == headerWidth))
                .collect(groupingBy(line -> line.fields().size(), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(count -> count.getValue() > 1
                        || List.of(width, headerWidth, remembered).contains(count.getKey()))
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(width);
    }

    private int fewest(List<Integer> fields, int width) {
        int fewest = width;
        while (fewest > 1
                && fields.contains(fewest - 1)
                && feed.rules(names.get(fields.indexOf(fewest - 1))).absence()
                        == ColumnRules.Absence.HEADER_OR_ROW_END) {
            fewest--;
        }
        return fewest;
    }
}
