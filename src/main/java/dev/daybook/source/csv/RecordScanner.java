package dev.daybook.source.csv;

import dev.daybook.base.MessageText;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Cuts text into blocks at line ends that lie outside quotes. It follows every quote from the start of the file, so
 * each boundary and line number is certain, and the blocks can be parsed on any thread.
 */
public final class RecordScanner {
    private static final int BLOCK_LENGTH = 1 << 17;
    private static final int INCOMPLETE = -1;
    private static final char DOS_END_OF_FILE = '\u001A';

    /** A quote that stands for inches or seconds of arc, as in 12" pipe, 3"x4 and 37.8"N. */
    private static final Pattern UNIT_MARK =
            Pattern.compile("(?<=[\\d¼½¾])\"(?:[xX](?=[\\s\\d])|[NSEW](?!\\p{L})|(?![\\p{L}\\d\"]))");

    private final Reader reader;
    private final Dialect dialect;
    private final Charset charset;
    private final boolean[] special = new boolean[Character.MAX_VALUE + 1];
    private char[] text = new char[0];
    private int length;
    private int consumed;
    private boolean ended;
    private long line = 1;

    // What the record being scanned has shown so far.
    private RecordBlock.Form form = RecordBlock.Form.PLAIN;
    private int innerBreaks;
    private long openQuoteLine;

    public RecordScanner(Reader reader, Dialect dialect, Charset charset) {
        this.reader = reader;
        this.dialect = dialect;
        this.charset = charset;
        for (char c : new char[] {'\n', '\r', dialect.quote(), dialect.escape(), DecodedFile.UNDECODABLE}) {
            special[c] = true;
        }
    }

    /** Null at the end of the text. */
    public @Nullable RecordBlock next() throws IOException {
        while (!ended || consumed < length) {
            refill();
            RecordBlock block = scan();
            consumed = block.length();
            if (block.count() > 0) {
                return block;
            }
            if (openQuoteLine > 0 && (ended || length > Limits.ROW_LENGTH)) {
                throw unclosedQuote(
                        ended
                                ? "before the file ends, so the file may be truncated"
                                : "within " + MessageText.count(Limits.ROW_LENGTH, "character")
                                        + ", the limit for a row");
            }
            checkLength(length);
        }
        return null;
    }

    /** Reads more text. Each block gets its own buffer, which starts with the unconsumed end of the previous one. */
    private void refill() throws IOException {
        int rest = length - consumed;
        char[] fresh = new char[Math.min(Math.max(BLOCK_LENGTH, 2 * rest), Limits.ROW_LENGTH + 3)];
        System.arraycopy(text, consumed, fresh, 0, rest);
        text = fresh;
        length = rest + (ended ? 0 : IOUtils.read(reader, text, rest, text.length - rest));
        ended = length < text.length;
        if (ended && length > 0 && text[length - 1] == DOS_END_OF_FILE) {
            text[length - 1] = '\n';
        }
    }

    private RecordBlock scan() {
        RecordBlock block = new RecordBlock(dialect, text, line);
        while (block.length() < length) {
            int end;
            try {
                end = endOfRecord(block.length());
            } catch (FileRejectedException refusal) {
                // Return the records before the error first. The next block will hit the same error and throw it.
                if (block.count() == 0) {
                    throw refusal;
                }
                break;
            }
            if (end == INCOMPLETE || (!ended && end >= length - 1)) {
                break;
            }
            checkLength(end - block.length());
            block.add(end, Math.min(length, end + (isAt(end, '\r') && isAt(end + 1, '\n') ? 2 : 1)), line, form);
            line += dialect.isWorkbook() ? 1 : innerBreaks + 1;
        }
        return block;
    }

    private int endOfRecord(int start) {
        form = dialect.delimiter().length() == 1 ? RecordBlock.Form.PLAIN : RecordBlock.Form.LOOSE;
        innerBreaks = 0;
        openQuoteLine = 0;
        int literalUpTo = start;
        int at = nextSpecial(start);
        while (at < length && text[at] != '\n' && text[at] != '\r') {
            if (text[at] == dialect.quote() && opensField(start, literalUpTo, at)) {
                at = pastQuotedField(at);
                if (at == INCOMPLETE) {
                    return INCOMPLETE;
                }
            } else {
                at = text[at] == dialect.quote() ? pastUnquotedField(at) : pastOne(at);
            }
            literalUpTo = at;
            at = nextSpecial(at);
        }
        return at;
    }

    private int nextSpecial(int from) {
        int at = from;
        while (at < length && !special[text[at]]) {
            at++;
        }
        return at;
    }

    /** A quote opens a field only at its start. */
    private boolean opensField(int recordStart, int literalUpTo, int quote) {
        int at = quote;
        while (at > literalUpTo && dialect.isPadding(text[at - 1])) {
            at--;
        }
        boolean opens = at == recordStart
                || (at - dialect.delimiter().length() >= literalUpTo
                        && dialect.delimitsAt(text, at - dialect.delimiter().length(), at));
        if (opens && at < quote) {
            loosen();
        }
        return opens;
    }

    private int pastQuotedField(int opening) {
        openQuoteLine = line + innerBreaks;
        int at = nextSpecial(opening + 1);
        while (at < length && (text[at] != dialect.quote() || isAt(at + 1, dialect.quote()))) {
            at = nextSpecial(text[at] == dialect.quote() ? at + 2 : pastOne(at));
        }
        if (at == length) {
            return INCOMPLETE;
        }
        at++;
        while (at < length && dialect.isPadding(text[at])) {
            loosen();
            at++;
        }
        if (!endsField(at) && (ended || at + dialect.delimiter().length() <= length)) {
            // The quote probably opens a later field, which means that an unclosed quote has swallowed whole rows.
            if (line + innerBreaks > openQuoteLine) {
                throw unclosedQuote("before another opens on line " + (line + innerBreaks));
            }
            form = RecordBlock.Form.BROKEN;
        }
        openQuoteLine = 0;
        return at;
    }

    private boolean endsField(int at) {
        return at >= length || text[at] == '\n' || text[at] == '\r' || dialect.delimitsAt(text, at, length);
    }

    /**
     * Skips the rest of a field from a quote inside it. Quotes in pairs are text, and so is a unit mark or an apostrophe.
     * Any other is what remains of a quoted field whose separator or opening quote was lost.
     */
    private int pastUnquotedField(int firstQuote) {
        int quotes = 0;
        int at = firstQuote;
        while (!endsField(at)) {
            quotes += text[at] == dialect.quote() ? 1 : 0;
            at = pastOne(at);
        }
        if (quotes % 2 == 1
                && dialect.quote() == '"'
                && UNIT_MARK
                                .matcher(CharBuffer.wrap(text, firstQuote - 1, at - firstQuote + 1))
                                .results()
                                .count()
                        != quotes) {
            form = RecordBlock.Form.BROKEN;
        }
        return at;
    }

    /** Skips a special character that neither opens nor ends a field, together with any character that it escapes. */
    private int pastOne(int from) {
        int at = from;
        if (text[at] == DecodedFile.UNDECODABLE) {
            throw new FileRejectedException(
                    line + innerBreaks,
                    "the text is not valid " + charset
                            + "; give daybook load or reload the file's encoding, as in --encoding windows-1252 for Excel in a Western European language. daybook check --print shows whether the accents are then right");
        }
        if (text[at] == dialect.escape() && at + 1 < length && dialect.isEscapable(text[at + 1])) {
            loosen();
            at++;
        }
        if (text[at] == '\n' || text[at] == '\r') {
            innerBreaks++;
            return at + (text[at] == '\r' && isAt(at + 1, '\n') ? 2 : 1);
        }
        return at + 1;
    }

    private void loosen() {
        if (form == RecordBlock.Form.PLAIN) {
            form = RecordBlock.Form.LOOSE;
        }
    }

    private boolean isAt(int at, char c) {
        return at < length && text[at] == c;
    }

    private void checkLength(int rowLength) {
        if (rowLength > Limits.ROW_LENGTH) {
            throw new FileRejectedException(
                    line,
                    "the row is longer than " + MessageText.count(Limits.ROW_LENGTH, "character")
                            + ", which is the limit");
        }
    }

    private FileRejectedException unclosedQuote(String where) {
        return new FileRejectedException(
                openQuoteLine,
                "a quote opens here and is not closed " + where + "; a quote inside a value must be doubled");
    }
}
