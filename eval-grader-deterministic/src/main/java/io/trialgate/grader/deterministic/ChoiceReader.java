package io.trialgate.grader.deterministic;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Words;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the one choice that a text settles on. A hedge, or a word that only looks like a letter, is none. */
final class ChoiceReader {
    private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
    private static final int LONGEST_CONCLUSION = 1000;
    private static final Pattern MARKER = Pattern.compile("(?i)answer[*_\"'` ]{0,8}(?::|(?<= )is\\b[*_ ]{0,8}:?)");
    private static final Pattern MARKUP = Pattern.compile(
            "\\\\[a-zA-Z]*+|</?[a-zA-Z]{2,12}>|</[a-z]>|<[biu]>(?=\\S)|[*`\"“”‘$(\\[{<「【}]|(?<![\\p{L}\\p{N}])[_']++|[_']++(?![\\p{L}\\p{N}])");
    private static final String CLOSERS = ")]>」】’.。!: \t\r\n";
    private static final Pattern ORDINARY_WORD = Pattern.compile(
            "(?:[ai] +(?=\\p{L})|[AI] +(?=\\p{Ll}))(?!(?:because|since|as|is|which|given|for|with|based|due)\\b)");
    private static final Pattern LABEL_END = Pattern.compile("[)\\].:]++ .*");

    private final Pattern choice;
    private final Pattern first;
    private final Pattern hedge;

    private ChoiceReader(String regex, String rivals) {
        String end = "(?![\\p{L}\\p{N}+#]|[-.'’][\\p{L}\\p{N}])";
        choice = Pattern.compile(regex, FLAGS);
        first = Pattern.compile("[\\s#]*+(?:(?:option|choice|letter):? ++)?(" + regex + ")" + end, FLAGS);
        hedge = Pattern.compile(
                "[)\\] ]*+(?:,? ?or |(?:[,/&]|,? ?and )(?= *+(?:" + rivals + ")[)\\] ]*+(?:$|[,/&.\\n]|or |and )))"
                        + " *+(?:maybe |perhaps |possibly |option )?(?:" + regex + ")" + end,
                FLAGS);
    }

    static ChoiceReader matching(String regex) {
        return new ChoiceReader(regex, "\\p{L}|\\d++|yes|no|true|false");
    }

    static ChoiceReader among(List<String> choices) {
        String longestFirst = choices.stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(joining("|"));
        return new ChoiceReader(longestFirst, longestFirst);
    }

    /** What follows the last "answer:" or "answer is", or the whole text. */
    static String conclusion(String text) {
        String plain = Texts.normalized(text, Normalizer.Form.NFKC);
        return plain.substring(afterLastMarker(plain)).strip();
    }

    /** Without markup and closing punctuation. */
    static String bare(String text) {
        String plain = withoutMarkup(Texts.normalized(text, Normalizer.Form.NFKC));
        int end = plain.length();
        while (end > 0 && CLOSERS.indexOf(plain.charAt(end - 1)) >= 0) {
            end--;
        }
        return plain.substring(0, end);
    }

    boolean isChoice(String text) {
        return choice.matcher(text).matches();
    }

    Optional<String> read(String text) {
        String plain = Texts.normalized(text, Normalizer.Form.NFKC);
        int start = afterLastMarker(plain);
        String rest = withoutMarkup(Words.shorten(plain.substring(start).strip(), LONGEST_CONCLUSION));
        Matcher found = first.matcher(rest);
        if (!found.lookingAt()) {
            return Optional.empty();
        }
        String after = rest.substring(found.end());
        boolean settled = start > 0
                ? !hedge.matcher(after).lookingAt()
                        && !ORDINARY_WORD.matcher(rest).lookingAt()
                : bare(after).isEmpty() || isLabel(found.group(1), after);
        return settled ? Optional.of(found.group(1)) : Optional.empty();
    }

    /** As in "B) Paris", on a line of its own. */
    private boolean isLabel(String label, String after) {
        return label.length() == 1
                && LABEL_END.matcher(after).matches()
                && !hedge.matcher(after).lookingAt();
    }

    /** From the end, where a conclusion stands, and trying the pattern only at the rare "sw" of "answer". */
    private static int afterLastMarker(String text) {
        for (int at = text.length() - "answer".length(); at >= 0; at--) {
            if (Ascii.toLowerCase(text.charAt(at + 3)) == 'w' && Ascii.toLowerCase(text.charAt(at + 2)) == 's') {
                Matcher marker = MARKER.matcher(text).region(at, text.length());
                if (marker.lookingAt()) {
                    return marker.end();
                }
            }
        }
        return 0;
    }

    private static String withoutMarkup(String text) {
        return MARKUP.matcher(text).replaceAll("").strip();
    }
}
