package io.trialgate.grader.deterministic;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.value.Texts;
import java.util.regex.Pattern;

/** What {@code normalize} leaves of a short answer: its words and numbers, with their signs. */
final class NormalizedAnswer {
    private static final String VARIABLE = "(?<!\\p{L})[a-z](?!\\p{L})";
    private static final String MEANINGFUL = String.join(
            "|",
            "[-#%‰]",
            // A decimal point, whatever parts two digits, and the slash of 1/x.
            "\\.(?=\\d)|(?<=\\d)\\p{P}(?=\\p{P}{0,3}\\d)|(?<=\\d)/|/(?=\\d)",
            // An operator between spaces.
            "(?<=\\d )[*/:](?= \\d)",
            // An operator between two variables, and the brackets that tell one interval from another.
            "(?<=" + VARIABLE + ")[*/](?=" + VARIABLE
                    + ")|[(\\[](?=-?[\\d.]++, ?-?[\\d.]++[)\\]])|(?<=\\d, ?-?[\\d.]{1,20})[)\\]]",
            // Accountants write a negative amount in brackets.
            "\\((?=\\p{Sc}[\\d.,]++\\))");
    private static final Pattern PUNCTUATION = Pattern.compile("(" + MEANINGFUL + ")|\\p{P}");
    /** A hyphen between letters, or a dash or bullet before a word. Any other may be a sign, as in -x and A-. */
    private static final Pattern HYPHEN = Pattern.compile(
            "(?<=\\p{L})(?!(?<=" + VARIABLE + ")-" + VARIABLE + ")-++(?=\\p{L})|(?<![^ ])-++(?= ++\\p{L}{2})");

    private static final Pattern SIGN_AFTER_CURRENCY = Pattern.compile("(\\p{Sc})-");
    /** Not the letter A of a list of choices, as in "A, C" and "A and C". */
    private static final Pattern ARTICLE =
            Pattern.compile("^([\\p{P} ]*+)(?:a(?! (?:and|or|[&b-z])(?![^ ,.]))|an|the) (?![-+] )");

    private NormalizedAnswer() {}

    static String of(String answer) {
        String text =
                ARTICLE.matcher(singleSpaced(Texts.compatible(answer, true))).replaceFirst("$1");
        String bare = PUNCTUATION.matcher(text).replaceAll("$1");
        String words = singleSpaced(HYPHEN.matcher(bare).replaceAll(""));
        return SIGN_AFTER_CURRENCY.matcher(words).replaceAll("-$1");
    }

    private static String singleSpaced(String text) {
        return CharMatcher.whitespace().trimAndCollapseFrom(text, ' ');
    }
}
