package io.trialgate.grader.deterministic;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where the last number of a text ends, and passes over citations. */
final class LastDigitFinder {
    private static final int MAX_CITATION_LENGTH = 200;
    private static final String KANJI = "〇零一二两兩三四五六七八九十百千万萬億亿兆";

    /** Kanji numerals are also parts of words, so they count only as the predicate of a sentence. */
    private static final Pattern KANJI_NUMERAL = Pattern.compile("(?<=^|[\\P{IsHan}是为為約约负負有共之了" + KANJI + "])."
            + "(?=[円元人個个本枚匹冊回歳岁倍台件名只次天]?(?:です|である|でした|になり|[。.}*]|\\s*+$))");

    /** Brackets after a word that introduces a value, as in "I get [64]", hold the value. */
    private static final String NO_VALUE = "(?<!(?:^|[\\n:=は是为]|\\b(?:is|are|be|gets?|got|gives|equals|makes|obtain"
            + "|answer|result|total|of|to|[a-z]))[ *$]{0,3})";

    private static final Pattern CITATION = Pattern.compile(
            "(?i)(?<![^\\n])\\[\\^?\\d{1,3}\\]:? \\S.{0,200}+" // a line of a reference list
                    + "|https?://[^\\s]{1,200}+"
                    + "|[\\[【(](?:\\^|\\d{1,3}(?::\\d{1,3})?†|(?:sources?|doc|ref|cite|see|pp?|pages?|section|table"
                    + "|fig|figure)(?![a-z])(?! ?[-+=*/)])|出典)[^\\]】)\\n]{1,200}+[\\]】)]"
                    + "|" + NO_VALUE + "(?<!\\\\)[\\[【]\\d{1,3}(?:[-–,] ?\\d{1,3}){0,20}+[\\]】](?!\\{)"
                    + "|(?-i:\\(\\p{Lu}[\\p{L}&. ]{1,60}+,? ?(?:19|20)\\d\\d[a-z]?(?:, pp?\\. ?[-–\\d]{1,9})?\\))");

    private LastDigitFinder() {}

    /** The index of the last digit, or -1. */
    static int in(String text) {
        return before(text, text.length());
    }

    /** The text up to the citations that follow its last number. */
    static String withoutLaterCitations(String text) {
        int end = text.length();
        for (int digit = in(text); digit >= 0; digit = before(text, end)) {
            int citation = citationAround(text, digit);
            if (citation < 0) {
                break;
            }
            end = citation;
        }
        return text.substring(0, end);
    }

    private static int before(String text, int end) {
        int at = end - 1;
        while (at >= 0 && !isDigit(text, at)) {
            at--;
        }
        return at;
    }

    private static boolean isDigit(String text, int at) {
        char character = text.charAt(at);
        if (character < 0x80) {
            return character >= '0' && character <= '9';
        }
        return Character.isDigit(text.codePointAt(at))
                || MathMarkup.VULGAR_FRACTION.matches(character)
                || (KANJI.indexOf(character) >= 0
                        && from(KANJI_NUMERAL, text, at).lookingAt());
    }

    /** Where the citation that holds this digit begins, or -1. */
    private static int citationAround(String text, int digit) {
        for (int at = digit; at >= Math.max(0, digit - MAX_CITATION_LENGTH) && text.charAt(at) != '\n'; at--) {
            char first = text.charAt(at);
            if (first == '[' || first == '(' || first == '【' || (first == 'h' && text.startsWith("http", at))) {
                Matcher citation = from(CITATION, text, at);
                if (citation.lookingAt() && citation.end() > digit) {
                    return at;
                }
            }
        }
        return -1;
    }

    private static Matcher from(Pattern pattern, String text, int at) {
        return pattern.matcher(text)
                .useTransparentBounds(true)
                .useAnchoringBounds(false)
                .region(at, text.length());
    }
}
