package dev.daybook.source.csv;

/** Limits on one file. They are far above real use, and keep memory use small whatever arrives. */
public final class Limits {
    /** The maximum number of characters in a row, and therefore in a field. */
    public static final int ROW_LENGTH = 2_000_000;

    public static final int COLUMNS = 2_000;

    /** A compressed file may grow to this many times its size, or to {@link #FREE_EXPANSION} bytes if that is more. */
    public static final int EXPANSION = 200;

    public static final long FREE_EXPANSION = 100_000_000;

    public static final int CONTAINER_MEMBERS = 10_000;

    /** A workbook keeps its different texts in one list, which has to be held in memory. */
    public static final long WORKBOOK_TEXT_MB = 120;

    private Limits() {}

    public static long largestExpansion(long compressedSize) {
        return Math.max(FREE_EXPANSION, compressedSize * EXPANSION);
    }

    public static String expandsTooFar() {
        return "it unpacks to more than " + EXPANSION + " times its size, which is the limit; send it uncompressed";
    }
}
