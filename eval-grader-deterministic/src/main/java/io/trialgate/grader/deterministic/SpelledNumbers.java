package io.trialgate.grader.deterministic;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells whether a part of a text cuts a number in English words, as "five" does in "twenty-five" and "six" in "sixty". */
final class SpelledNumbers {
    private static final String UNITS = "one|two|three|four|five|six|seven|eight|nine";
    private static final String TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety";
    private static final String TEENS =
            "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen";
    private static final String SCALES = "dozen|hundred|thousand|million|billion|trillion";
    private static final Set<String> WORDS =
            Set.of(String.join("|", UNITS, TENS, TEENS).split("\\|", -1));
    private static final CharMatcher NO_LETTER = CharMatcher.inRange('a', 'z')
            .or(CharMatcher.inRange('A', 'Z'))
            .negate()
            .precomputed();

    private static final Pattern LEADS_IN =
            Pattern.compile("(?i)(?:[a-z]|\\b(?:" + TENS + "|minus|negative)[- ]|\\b(?:" + SCALES + ")(?: and)?[- ])$");
    private static final Pattern GOES_ON = Pattern.compile("(?i)[a-z]|(?:(?<=ty)[- ](?:" + UNITS + ")|[- ](?:" + SCALES
            + "|and a (?:half|quarter)|point (?:" + UNITS + ")|(?:thirds?|quarters|fifths?|tenths?)))\\b");

    private SpelledNumbers() {}

    static boolean splitsNumber(String text, int start, int end) {
        String part = text.substring(start, end);
        int firstEnd = NO_LETTER.indexIn(part);
        String first = firstEnd < 0 ? part : part.substring(0, firstEnd);
        String last = part.substring(NO_LETTER.lastIndexIn(part) + 1);
        return (isNumber(first)
                        && LEADS_IN.matcher(text)
                                .region(Math.max(0, start - NumberBoundaries.REACH), start)
                                .find())
                || (isNumber(last)
                        && GOES_ON.matcher(text)
                                .region(end, text.length())
                                .useTransparentBounds(true)
                                .lookingAt());
    }

    private static boolean isNumber(String word) {
        return !word.isEmpty() && WORDS.contains(Ascii.toLowerCase(word));
    }
}
