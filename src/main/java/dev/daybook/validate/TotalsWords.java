package dev.daybook.validate;

import dev.daybook.source.csv.Fields;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The words by which rows of totals and counts are labelled. A word only adds to what the arithmetic shows. */
public final class TotalsWords {
    private static final String SUM =
            "(sub|sous)?-?tota(l[se]?|les|li|lt|al|ux|is)?|sum|(zwischen|end)?summe|(ins)?gesamt\\w*|sum[am]a?|somm?[ae]"
                    + "|razem|ogółem|celkem|spolu|ukupno|skupaj|kokku|kopā|összesen|yhteensä|sammanlagt|samtals|toplam|jumlah|tổng"
                    + "|итого|всего|всього|усього|разом|общо|σύνολο|المجموع|الإجمالي|סה\"כ|कुल|รวม|[合总總小累][计計]|[합총소]계";
    private static final String ALL =
            "all|alle|alla|overall|tous|toutes|ensemble|todos|todas|tutti|tutte|wszystkie|все|i alt|全体|全部|全国|전체";
    private static final String END =
            "trailer|trl|tr?|footer|eof|end|ende|fin|fine|count|(record|row|line)s?|anzahl|zeilen|\\w*sätze"
                    + "|lignes|enregistrements|registros|filas|linhas|righe|aantal|regels|записей|строк|件数";

    private static final Pattern LABEL = Pattern.compile(
            "(?iU)[\\W_]*(grand |sub-?|row |record )?(totals?|sum|count|summe|gesamt\\w*|totale|totaal|totaux|suma|somme|razem|итого|合计|合計)\\b[\\W\\d]*(for .*|of .*|rows?.*|records?.*|all.*|general.*|général.*)?");
    private static final Pattern SUBTOTAL = Pattern.compile(
            "(?iu)(grand |sub[- ]?)?(totals?|totale|totaal|(zwischen)?summe|gesamt(summe)?)( for .*)?:?");
    private static final Pattern OF_SUM = word(SUM + "|" + ALL);
    private static final Pattern OF_FOOTER =
            word(SUM + "|average|durchschnitt|moyenne|promedio|end of (report|file|data)|rows? (affected|selected)");
    private static final Pattern OF_COUNT = word(SUM + "|" + END);
    private static final int LONGEST = 80;

    private TotalsWords() {}

    private static Pattern word(String alternatives) {
        return Pattern.compile("(?iU)(?<!\\p{L})(" + alternatives + ")(?!\\p{L})");
    }

    static boolean meansSum(String cell) {
        return cell.length() < LONGEST && OF_SUM.matcher(cell).find();
    }

    /** Whether the words are hardly those of an honest row that also lacks cells. */
    static boolean meansFooter(String cell) {
        return cell.length() < LONGEST && OF_FOOTER.matcher(cell).find();
    }

    static boolean meansCount(String cell) {
        return cell.length() < LONGEST && OF_COUNT.matcher(cell).find();
    }

    /** Whether a row's first value is a word such as Total and nothing else, which is suspect even if no sum fits. */
    static boolean isLabelled(List<String> cells) {
        return firstValue(cells)
                .filter(cell -> cell.length() < LONGEST && LABEL.matcher(cell).matches())
                .isPresent();
    }

    /** Whether a row's first value speaks of a sum or a count. */
    public static boolean startsWithLabel(List<String> cells) {
        return firstValue(cells)
                .filter(cell -> cell.length() > 2 && (meansCount(cell) || meansSum(cell)))
                .isPresent();
    }

    private static Optional<String> firstValue(List<String> cells) {
        return cells.stream().filter(cell -> !cell.isBlank()).findFirst();
    }

    /** Whether a row looks like a subtotal: some fields are empty, and its only text is a word such as "Total". */
    static boolean isSubtotal(Fields fields) {
        int label = -1;
        boolean gap = false;
        for (int field = 0; field < fields.count(); field++) {
            gap |= fields.isEmpty(field);
            if (!fields.isEmpty(field) && (label < 0 || Character.isLetter(fields.chars()[fields.start(field)]))) {
                if (label >= 0 || !Character.isLetter(fields.chars()[fields.start(field)])) {
                    return false;
                }
                label = field;
            }
        }
        return gap && label >= 0 && SUBTOTAL.matcher(fields.text(label)).matches();
    }
}
