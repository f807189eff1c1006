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

    int LONGEST_CODE = 255;

    Pattern TOKEN = Pattern.compile(
            "\"(?<quoted>[^\"]*)\"|\\\\(?<escaped>.)|\\[\\$(?<currency>[^]-]*)[^]]*]"
                    + "|(?<layout>[_*].|\\[(?:black|blue|cyan|green|magenta|red|white|yellow|color ?\\d+)])"
                    + "|(?<symbol>general|\\[[^]]*]|e[-+]|am/pm|a/p|[0#?.,%/@ymdhs;])|(?<other>.)",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    Cell read(BigDecimal number);

    /** Only the code's first section is used, so a negative number has a minus sign, not red ink or brackets. */
    static CellFormat of(String code, boolean from1904) {
        StringBuilder shape = new StringBuilder();
        List<String> literals = new ArrayList<>();
        Matcher token = TOKEN.matcher(code.length() > LONGEST_CODE ? "[too long]" : code);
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
        return DateFormat.fits(shape.toString())
                ? new DateFormat(shape.toString(), from1904)
                : new NumberFormat(code, shape.toString(), literals);
    }
}
