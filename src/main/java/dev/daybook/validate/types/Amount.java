package dev.daybook.validate.types;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A number as a business writes it, taken apart into its digits and the marks around them.
 *
 * @param digits with their separators, and any exponent
 * @param minuses how many marks make it negative: a minus before or after it, and brackets
 * @param currency its sign or code; empty for none
 * @param entry CR or DR; empty for neither
 */
public record Amount(String digits, String exponent, int minuses, String currency, boolean isPercentage, String entry) {
    private static final String SIGN = "[A-Z]{0,3}\\p{Sc}|zł|Kč|Ft|[Kk]r\\.?|Fr\\.|Rs\\.?|円|元|руб\\.?";
    private static final Pattern PARTS =
            Pattern.compile("(?<minus>[+-])?(?:(?<before>" + SIGN + "|[A-Z]{3}(?=[_(]|-\\d+[.,_]))_?)?"
                    + "(?<open>\\()?(?:(?<inside>" + SIGN + "|[A-Z]{3}(?=[_(]|-\\d+[.,_]))_?)?(?<inner>-)?"
                    + "(?<digits>[\\d.,]+(?:_[\\d.,]+)*+)(?<exponent>[eE][+-]?\\d{1,3})?(?<trailing>-)?"
                    + "(?:_?(?<after>" + SIGN + "|(?<=_)[A-Z]{3})|_?(?<percent>%))?(?<close>\\))?"
                    + "(?:_?(?<outside>" + SIGN + "|(?<=_)[A-Z]{3}))?(?:_?(?<entry>(?i:CR|DR)))?");
    private static final Pattern CURRENCY_SIGN = Pattern.compile(SIGN);
    private static final Pattern SPACES = Pattern.compile("_+");
    private static final Set<String> CODES = Currency.getAvailableCurrencies().stream()
            .map(Currency::getCurrencyCode)
            .collect(toSet());

    /** It is empty if the text is no such number. Spaces and apostrophes between the digits come back as underscores. */
    static Optional<Amount> parse(String written) {
        String ascii = StringUtils.replaceChars(
                written, "\u2212 \u00A0\u202F\u2009'\u2019０１２３４５６７８９．，－", "-______0123456789.,-");
        Matcher parts = PARTS.matcher(ascii.contains("__") ? closeUp(ascii) : ascii);
        if (written.contains("_")
                || !parts.matches()
                || !StringUtils.containsAny(parts.group("digits"), "0123456789")) {
            return Optional.empty();
        }
        List<String> currencies = Stream.of("before", "inside", "after", "outside")
                .map(parts::group)
                .filter(Objects::nonNull)
                .toList();
        Amount amount = new Amount(
                parts.group("digits"),
                requireNonNullElse(parts.group("exponent"), ""),
                (int) Stream.of("minus", "open", "inner", "trailing")
                        .map(parts::group)
                        .filter(mark -> mark != null && !mark.equals("+"))
                        .count(),
                String.join("", currencies),
                parts.group("percent") != null,
                requireNonNullElse(parts.group("entry"), "").toUpperCase(Locale.ROOT));
        boolean isSound = (parts.group("open") == null) == (parts.group("close") == null)
                && amount.minuses + (amount.entry.isEmpty() ? 0 : 1) + ("+".equals(parts.group("minus")) ? 1 : 0) <= 1
                && currencies.size() + (amount.isPercentage ? 1 : 0) <= 1
                && (amount.currency.isEmpty() || isCurrency(amount.currency));
        return isSound ? Optional.of(amount) : Optional.empty();
    }

    public static boolean isCurrency(String text) {
        return CODES.contains(text) || CURRENCY_SIGN.matcher(text).matches();
    }

    /** An accounting format pads the space after its currency sign. Between digits, several spaces part two numbers. */
    private static String closeUp(String ascii) {
        return SPACES.matcher(ascii)
                .replaceAll(spaces -> spaces.start() > 0
                                && Character.isDigit(ascii.charAt(spaces.start() - 1))
                                && spaces.end() < ascii.length()
                                && Character.isDigit(ascii.charAt(spaces.end()))
                        ? spaces.group()
                        : "_");
    }
}
