package dev.daybook.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.base.DaybookException;
import dev.daybook.base.MessageText;
import dev.daybook.config.Conventions.Aspect;
import dev.daybook.config.Feed;
import dev.daybook.ledger.Delivery;
import dev.daybook.source.csv.DecodedFile;
import dev.daybook.source.csv.FileRejectedException;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One line of a delivered file among its neighbours, below the file's first line.
 *
 * @param caveat why the line is not there; empty if it is
 */
record LinePage(String name, long number, List<Line> lines, List<LabelledValue> faults, String caveat, List<Link> trail)
        implements Page {
    private static final int AROUND = 4;
    private static final int LONGEST_LINE = 2000;

    record Line(long number, String text, boolean wanted, boolean afterGap) {}

    static LinePage of(PageContext context, Delivery delivery, Path file, long number) {
        Delivery.Key key = delivery.key();
        Feed feed = context.config().feeds().get(key.feed());
        List<Line> lines = new ArrayList<>();
        String caveat = "The file has no such line.";
        try (DecodedFile source = new DecodedFile(
                file,
                delivery.conventions()
                        .get(Aspect.ENCODING)
                        .map(Charset::forName)
                        .orElse(feed == null ? UTF_8 : feed.format().encoding()),
                feed == null ? null : feed.format().sheet())) {
            collect(source, number, lines);
        } catch (FileRejectedException unreadable) {
            caveat = "It cannot be shown: " + unreadable.fault().reason() + ".";
        } catch (IOException e) {
            throw DaybookException.storage(e);
        }
        return new LinePage(
                MessageText.oneLine(delivery.file().name()),
                number,
                lines,
                context.files()
                        .errors(delivery)
                        .map(errors -> ErrorGroups.onLine(errors, number))
                        .orElse(List.of()),
                lines.stream().anyMatch(Line::wanted) ? "" : caveat,
                List.of(context.link(key.feed()), new Link(key.day().toString(), context.href(key.feed(), key.day()))));
    }

    /** Counts lines as the loader does, at LF, CR or CRLF. BufferedReader would hold a line of any length. */
    private static void collect(DecodedFile source, long wanted, List<Line> lines) throws IOException {
        Reader text = source.text();
        boolean inCell = false;
        char[] buffer = new char[1 << 16];
        StringBuilder line = new StringBuilder();
        long number = 1;
        char previous = 0;
        for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
            for (int at = 0; at < count; at++) {
                char next = buffer[at];
                boolean shown = number == 1 || number >= wanted - AROUND;
                // A workbook's rows keep their numbers, whatever line breaks their cells hold.
                inCell ^= next == '"' && source.isWorkbook();
                if (!inCell && (next == '\r' || (next == '\n' && previous != '\r'))) {
                    if (shown) {
                        lines.add(line(number, line, wanted));
                        line.setLength(0);
                    }
                    if (++number > wanted + AROUND) {
                        return;
                    }
                } else if (shown && (inCell || next != '\n') && line.length() <= LONGEST_LINE) {
                    line.append(line.length() == LONGEST_LINE ? '…' : next);
                }
                previous = next;
            }
        }
        if (!line.isEmpty()) {
            lines.add(line(number, line, wanted));
        }
    }

    private static Line line(long number, StringBuilder text, long wanted) {
        return new Line(number, text.toString(), number == wanted, number > 2 && number == wanted - AROUND);
    }

    @Override
    public String template() {
        return "line";
    }

    @Override
    public String title() {
        return "Line " + number + " of " + name;
    }
}
