package dev.daybook.infer;

import dev.daybook.config.ValueFormat;
import dev.daybook.validate.types.CellSyntax;
import dev.daybook.validate.types.FormatEvidence;
import dev.daybook.validate.types.FormatEvidence.Interpretation;
import dev.daybook.validate.types.NumberReader;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/** Finds out whether a column's values are numbers with one decimal mark, and how large they are. */
final class NumberInference {
    private static final ValueFormat WITH_PERCENT =
            new ValueFormat(List.of(), ZoneOffset.UTC, Map.of(), null, null, null, ValueFormat.Percent.FRACTION, null);
    private static final int SPARE_DIGITS = 4;
    private static final int SPARE_DECIMALS = 2;

    private final FormatEvidence evidence;
    private final NumberReader reader;
    private final NumberReader typed =
            new NumberReader(CellSyntax.of(WITH_PERCENT, ',', FormatEvidence.fixed(Interpretation.FIRST)));
    private BigDecimal last = BigDecimal.ZERO;
    private boolean isNumeric = true;
    private boolean hasPercentages;
    private boolean hasOthers;
    private int digits;
    private int decimals;

    NumberInference(Interpretation mark) {
        evidence = FormatEvidence.fixed(mark);
        reader = new NumberReader(CellSyntax.of(WITH_PERCENT, ',', evidence));
    }

    void see(String value, boolean isTyped) {
        NumberReader used = isTyped ? typed : reader;
        isNumeric = isNumeric && used.read(value.toCharArray(), 0, value.length()) == null;
        if (isNumeric) {
            last = used.value();
            digits = Math.max(digits, last.precision() - last.scale());
            decimals = Math.max(decimals, last.scale());
            hasPercentages |= value.contains("%");
            hasOthers |= !value.contains("%") && last.signum() != 0;
        }
    }

    /** Amounts in two currencies do not add up, and a 5 beside 5% may mean either. */
    boolean fits() {
        return isNumeric && evidence.currencies().size() <= 1 && !(hasPercentages && hasOthers);
    }

    BigDecimal last() {
        return last;
    }

    boolean hasTwoReadings() {
        return evidence.ambiguous().isPresent();
    }

    boolean hasPercentages() {
        return hasPercentages;
    }

    String type(boolean isMoney) {
        if (decimals == 0 && digits < 16 && !isMoney && evidence.currencies().isEmpty()) {
            return "BIGINT";
        }
        int scale = Math.max(2, decimals) + SPARE_DECIMALS;
        int needed = digits + SPARE_DIGITS + scale;
        return needed > 38 ? "DOUBLE" : "DECIMAL(" + (needed <= 18 ? 18 : 38) + "," + scale + ")";
    }
}
