package dev.daybook.cli;

import dev.daybook.base.DaybookException;
import dev.daybook.config.Conventions;
import dev.daybook.config.Conventions.Aspect;
import dev.daybook.config.CsvFormat;
import dev.daybook.validate.types.Amount;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a command can say of how its files are written. */
final class ConventionOptions {
    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The encoding of these files, such as windows-1252.")
    private @Nullable String encoding;

    @Option(
            names = "--reading",
            paramLabel = "COLUMN=HOW",
            description =
                    "How a column is written: decimal-point, decimal-comma, day-first, month-first, or its currency.")
    private List<String> readings = List.of();

    Conventions given() {
        Map<Conventions.Key, String> values = new HashMap<>();
        for (String reading : readings) {
            String column = StringUtils.substringBeforeLast(reading, "=").toLowerCase(Locale.ROOT);
            String how = StringUtils.substringAfterLast(reading, "=");
            boolean isReading = Conventions.READINGS.contains(how);
            if (column.isEmpty() || !(isReading || Amount.isCurrency(how))) {
                throw DaybookException.usage("Write --reading as COLUMN=HOW, where HOW is "
                        + String.join(", ", Conventions.READINGS) + ", or a currency's sign or code.");
            }
            values.put(new Conventions.Key(isReading ? Aspect.READING : Aspect.CURRENCY, column), how);
        }
        try {
            return encoding == null
                    ? new Conventions(values)
                    : new Conventions(values)
                            .with(Aspect.ENCODING, CsvFormat.charset(encoding).name());
        } catch (IllegalArgumentException unknown) {
            throw DaybookException.usage("For --encoding, " + unknown.getMessage() + ".");
        }
    }
}
