package io.trialgate.grader.deterministic;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.value.Texts;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A text in which phrases are looked for. A doubtful occurrence does not show a phrase, nor does it rule one out. */
final class SearchedText {
    private static final CharMatcher PUNCTUATION = CharMatcher.ascii()
            .and(CharMatcher.forPredicate(Character::isLetterOrDigit).negate());
    private static final Pattern FORMATTING = Pattern.compile("[\\p{Cf}*`]");

    private final String text;
    private final boolean ignoreCase;
    private @Nullable String comparable;
    private @Nullable String loose;

    SearchedText(String text, boolean ignoreCase) {
        this.text = text;
        this.ignoreCase = ignoreCase;
    }

    /** The phrase occurs, and not as a piece of another number. */
    boolean surelyContains(String phrase) {
        if (containsAsTyped(phrase)) {
            return true;
        }
        String wanted = Texts.comparable(phrase, ignoreCase);
        if (PUNCTUATION.matchesAllOf(wanted)) {
            return containsPunctuation(phrase);
        }
        String searched = comparable();
        for (int at = searched.indexOf(wanted); at >= 0; at = searched.indexOf(wanted, at + 1)) {
            if (!NumberBoundaries.splitsNumber(searched, at, at + wanted.length())) {
                return true;
            }
        }
        return false;
    }

    /** The phrase occurs in any form: also inside a number, in full-width letters, partly in bold, or broken over two lines. */
    boolean mayContain(String phrase) {
        String wanted = Texts.comparable(phrase, ignoreCase);
        if (PUNCTUATION.matchesAllOf(wanted)) {
            return containsPunctuation(phrase);
        }
        return text.contains(phrase) || comparable().contains(wanted) || loose().contains(compatible(phrase));
    }

    /** True if the phrase occurs as typed among ASCII characters. This usual case needs no pass over the whole text. */
    private boolean containsAsTyped(String phrase) {
        int start = text.indexOf(phrase);
        int end = start + phrase.length();
        return start >= 0
                && Texts.isAscii(text.substring(
                        Math.max(0, start - NumberBoundaries.REACH),
                        Math.min(text.length(), end + NumberBoundaries.REACH)))
                && !NumberBoundaries.splitsNumber(text, start, end);
    }

    /** Whoever looks for a dash or a zero-width space alone means that very character, so the phrase stays as typed. */
    private boolean containsPunctuation(String phrase) {
        return text.contains(phrase) || comparable().contains(phrase);
    }

    private String comparable() {
        if (comparable == null) {
            comparable = Texts.comparable(text, ignoreCase);
        }
        return comparable;
    }

    private String loose() {
        if (loose == null) {
            loose = CharMatcher.whitespace().collapseFrom(compatible(text), ' ');
        }
        return loose;
    }

    private String compatible(String written) {
        return Texts.compatible(FORMATTING.matcher(written).replaceAll(""), ignoreCase);
    }
}
