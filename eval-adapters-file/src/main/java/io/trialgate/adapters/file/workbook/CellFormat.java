package io.trialgate.adapters.file.workbook;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a cell's number into text, by a format code such as {@code 0.00%} or {@code yyyy-mm-dd}. */
interface CellFormat {
    /** Stands in a code's shape for each piece of literal text. */
    char LITERAL = '\'';

    int MAX_CODE_LENGTH = 255;

    Pattern TOKEN = Pattern.compile(
            "\"(?<quoted>[^\"]*)\"|\\\\(?<escaped>.)|\\[\\$(?<currency>[^]-]*)[^]]*]"
                    + "|(?<layout>[_*].|\\[(?:black|blue|cyan|green|magenta|red|white|yellow|color ?\\d+)])"
                    + "|(?<symbol>general|\\[[^]]*]|e[-+]|am/pm|a/p|[0#?.,%/@ymdhs;])|(?<other>.)",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    Cell read(BigDecimal number);

    /**
     * A code may have a section each for positive numbers, negative ones and zero. The first serves for all, so that a
     * negative number has a minus sign, not red ink or brackets. Another is used only if it has other words, as in
     * {@code 0" above";0" below";"level"}.
     */
    static CellFormat of(String code, boolean from1904) {
        Matcher token = TOKEN.matcher(code.length() > MAX_CODE_LENGTH ? "[too long]" : code);
        List<CellFormat> sections = new ArrayList<>();
        List<String> words = new ArrayList<>();
        List<Boolean> showsNumber = new ArrayList<>();
        while (sections.size() < 3) {
            List<String> literals = new ArrayList<>();
            String shape = readSection(token, literals);
            words.add(String.join("", literals).replaceAll("[^\\pL\\p{So}]", ""));
            showsNumber.add(!shape.matches("'+"));
            sections.add(
                    DateFormat.fits(shape) ? new DateFormat(shape, from1904) : new NumberFormat(code, shape, literals));
        }
        boolean bySign = !code.contains("[<") && !code.contains("[>") && !code.contains("[=");
        return number -> {
            int own = number.signum() < 0 ? 1 : number.signum() == 0 ? 2 : 0;
            boolean otherWords = !words.get(own).isEmpty() && !words.get(own).equals(words.get(0));
            // Words alone, as in "Yes";;, cannot stand for a number of another sign.
            boolean firstFits = own == 0 || showsNumber.get(0) || !code.contains(";");
            return bySign && (otherWords || !firstFits)
                    ? sections.get(own).read(number.abs())
                    : sections.get(0).read(number);
        };
    }

    /** Returns the next section's shape, and adds its literal texts to the list. */
    private static String readSection(Matcher token, List<String> literals) {
        StringBuilder shape = new StringBuilder();
        while (token.find() && !token.group().equals(";")) {
            if (token.group("symbol") != null) {
                shape.append(token.group().toLowerCase(Locale.ROOT));
            }
            for (String group : List.of("quoted", "escaped", "currency", "other")) {
                if (token.group(group) != null) {
                    shape.append(LITERAL);
                    literals.add(token.group(group));
                }
            }
        }
        return shape.toString();
    }
}
