package io.trialgate.adapters.file.workbook;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a number as a sheet shows it, such as 007, 15% or $1,200.50, but never with a digit left out. For one thread. */
final class NumberFormat implements CellFormat {
    /** Spreadsheets keep 15 digits. Any more in a file are the noise of binary fractions. */
    private static final MathContext KEPT = new MathContext(15);

    private static final CharMatcher DIGIT = CharMatcher.anyOf("0#?");
    private static final Pattern SHAPE = Pattern.compile("(?<before>['%]*)(?:general|@|"
            + "(?<whole>[0#?]+(?:,[0#?]+)*|(?=\\.))(?:\\.(?<fraction>[0#?]*))?(?<exponent>e[-+]0+)?"
            + "|(?<mask>0[0']*0))(?<after>['%]*)");

    private final String code;
    private final List<String> literals;
    private final boolean understood;
    private final boolean onlyWords;
    private final String before;
    private final String after;
    private final String mask;
    private final boolean scientific;
    private final int shownDecimals;
    private final DecimalFormat digits = new DecimalFormat("0", DecimalFormatSymbols.getInstance(Locale.ROOT));

    /** {@code shape} is the code with a {@link #LITERAL} in place of each of {@code literals}. */
    NumberFormat(String code, String shape, List<String> literals) {
        Matcher parts = SHAPE.matcher(shape.isEmpty() ? "general" : shape);
        this.code = code;
        this.literals = literals;
        understood = parts.matches();
        onlyWords = shape.matches("'+") && code.contains("\"");
        before = group(parts, "before");
        after = group(parts, "after");
        mask = group(parts, "mask");
        scientific = !group(parts, "exponent").isEmpty();
        String whole = group(parts, "whole") + mask;
        String fraction = group(parts, "fraction");
        shownDecimals = whole.isEmpty() && fraction.isEmpty() ? Integer.MAX_VALUE : fraction.length();
        digits.setMaximumFractionDigits(Integer.MAX_VALUE);
        if (!scientific) {
            digits.setMinimumIntegerDigits(Math.max(1, CharMatcher.is('0').countIn(whole)));
            digits.setMinimumFractionDigits(CharMatcher.is('0').countIn(fraction));
            digits.setGroupingUsed(whole.contains(","));
            digits.setGroupingSize(3);
        }
    }

    @Override
    public Cell read(BigDecimal stored) {
        BigDecimal number = stored.round(KEPT).stripTrailingZeros();
        if (number.precision() - number.scale() > KEPT.getPrecision()) {
            return scientific && number.precision() <= shownDecimals + 1
                    ? Cell.of(number.toString())
                    : Cell.unusable(
                            number.toString(),
                            "is a number of more than 15 digits, and a spreadsheet keeps only 15; format the column"
                                    + " as Text, and enter it again");
        }
        if (onlyWords) {
            return Cell.of(String.join("", literals).strip());
        } else if (!understood || (!mask.isEmpty() && number.scale() > 0)) {
            return Cell.doubtful(
                    number.toPlainString(),
                    "is read as a plain number, without its format " + Words.quote(code)
                            + "; enter it as text if the format matters");
        }
        BigDecimal shown = (before + after).contains("%") ? number.movePointRight(2) : number;
        String text = (shown.signum() < 0 ? "-" : "") + fill(digits.format(shown.abs()));
        return scientific || shown.scale() <= shownDecimals
                ? Cell.of(text)
                : Cell.doubtful(text, "holds more decimals than it shows, and all are read; use ROUND to drop them");
    }

    /** Puts the literals around the number, and into it for a mask such as 000-0000, which is filled from the right. */
    private String fill(String number) {
        int next = number.length() - DIGIT.countIn(mask);
        StringBuilder text = new StringBuilder();
        Iterator<String> literal = literals.iterator();
        for (char part : (before + "#" + mask + after).toCharArray()) {
            switch (part) {
                case LITERAL -> text.append(literal.next());
                case '#' -> text.append(number, 0, next);
                case '0' -> text.append(number.charAt(next++));
                default -> text.append(part);
            }
        }
        return text.toString().strip();
    }

    private String group(Matcher parts, String name) {
        return understood && parts.group(name) != null ? parts.group(name) : "";
    }
}
