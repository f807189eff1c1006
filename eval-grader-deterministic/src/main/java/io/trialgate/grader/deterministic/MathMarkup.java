package io.trialgate.grader.deterministic;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;

/** Takes LaTeX, Markdown, HTML and Unicode styling off a short text, so that each notation has one spelling. */
final class MathMarkup {
    private static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ";
    private static final String SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉";
    private static final String THIN_SPACES = "\u00A0\u2009\u202F";
    static final CharMatcher VULGAR_FRACTION = CharMatcher.inRange('¼', '¾').or(CharMatcher.inRange('⅐', '⅞'));

    private static final String STYLE = "\\\\(?:text[a-z]{0,6}|math[a-z]{2,3}|mbox|bm|boldsymbol|boxed|fbox|underline)"
            + " *+\\{((?:[^{}]++|\\{[^{}]*+\\})*+)\\}";

    /** Applied in this order, each only to a text that holds one of its cues. */
    private static final List<Rewrite> SPELLINGS = List.of(
            new Rewrite(SUPERSCRIPTS, "(?<=\\p{L}{4}|[.,。\\p{IsHan}\\p{IsHiragana}])[" + SUPERSCRIPTS + "]++", ""),
            new Rewrite(SUPERSCRIPTS, "[" + SUPERSCRIPTS + "]++", "^{$0}"),
            new Rewrite(SUBSCRIPTS, "[" + SUBSCRIPTS + "]++", "_$0"),
            new Rewrite(
                    THIN_SPACES + "{\\",
                    "(?<=\\d)(?:\\{,\\}|,\\\\! ?|(?:[" + THIN_SPACES + "]|\\\\,)(?=\\d{3}(?![\\d/])))",
                    ","));

    /** Applied in the same way, once each character has its plain form. */
    private static final List<Rewrite> MARKUP = List.of(
            new Rewrite("<", "<sup>([^<]{1,9})</sup>", "^{$1}"),
            new Rewrite("<", "<sub>", "_"),
            new Rewrite("<", "<<[^<>]*+>>|</?[a-zA-Z|][\\w|]*+ ?/?>", ""),
            new Rewrite(">", "[-=]>|>>|(?m:^> )", " → "),
            new Rewrite("&", "&minus;", "-"),
            new Rewrite("\\", "\\\\\\\\(?![a-z])", ";"),
            new Rewrite(
                    "\\",
                    "\\\\[dtc]?frac *+(?:(\\d)|\\{([^{}]*+)\\}) *+(?:(\\d)|\\{([^{}]*+)\\})",
                    "\\\\frac{$1$2}{$3$4}"),
            new Rewrite("\\", "\\{?(\\d++) *+\\\\over *+(\\d++)\\}?", "\\\\frac{$1}{$2}"),
            new Rewrite("\\", "\\^\\{?\\\\circ\\}?|\\\\degree", "°"),
            new Rewrite("\\", "\\\\(?:begin|end)\\{(?:align|equation|gather|eqnarray)[a-z*]*+\\}|\\\\[\\[\\]]", "\n"),
            new Rewrite("\\", "\\\\(?:[,;: ]|q?quad)|&", " "),
            new Rewrite("\\", STYLE, "$1"),
            new Rewrite("\\", STYLE, "$1"),
            new Rewrite("\\", "\\\\(?:left|right|displaystyle|[bB]igg?[lr]?)(?![a-z])|\\\\[!()]|\\\\(?=[$%#])", ""),
            // As in Pandoc, dollar signs are LaTeX's if they hug their content and no digit follows.
            new Rewrite("$", "\\$(?! )([^$]++)(?<! )\\$(?![\\d(])", "$1"),
            // In accounts, $(1,200) is negative.
            new Rewrite("(", "(\\p{Sc}) ?\\(([\\d.,]++)\\)", "-$1$2"),
            new Rewrite("’", "’", "'"),
            new Rewrite("*", "(?<=[\\d)]) ?\\*\\* ?(?=-?[\\d(])", "^"),
            new Rewrite("*", "(?<=[\\w)])\\*(?=[\\w(\\\\$-])|(?<=\\S )\\*(?= )", "×"),
            new Rewrite("x", "(?<=\\d) ?x ?(?=\\d)", "×"),
            new Rewrite("*_`", "[*`]|(?<![\\w}])_++|_++(?![\\w{])", ""));

    private record Rewrite(String cues, Pattern pattern, String replacement) {
        Rewrite(String cues, String regex, String replacement) {
            this(cues, Pattern.compile(regex), replacement);
        }

        String apply(String text) {
            for (int i = 0; i < cues.length(); i++) {
                if (text.indexOf(cues.charAt(i)) >= 0) {
                    return pattern.matcher(text).replaceAll(replacement);
                }
            }
            return text;
        }
    }

    private MathMarkup() {}

    static String plain(String text) {
        return rewrite(plainCharacters(rewrite(text, SPELLINGS)), MARKUP);
    }

    private static String rewrite(String text, List<Rewrite> rewrites) {
        String result = text;
        for (Rewrite each : rewrites) {
            result = each.apply(result);
        }
        return result;
    }

    private static String plainCharacters(String text) {
        if (CharMatcher.ascii().matchesAllOf(text)) {
            return text;
        }
        StringBuilder plain = new StringBuilder();
        text.codePoints().forEach(point -> {
            String written = Character.toString(point);
            String compatible = Normalizer.normalize(written, Normalizer.Form.NFKC);
            if (Character.isDigit(point)) {
                plain.append(Character.digit(point, 10));
            } else if (VULGAR_FRACTION.matchesAllOf(written)) {
                plain.append("\\frac{").append(compatible.replace("⁄", "}{")).append('}');
            } else if (Character.getType(point) != Character.FORMAT) {
                plain.append(compatible);
            }
        });
        return plain.toString();
    }
}
