package io.trialgate.domain.internal.overlap;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.value.Tokens;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** A text as the hashes of its tokens, so that letter case, width, spacing and punctuation do not tell copies apart. */
final class HashedText {
    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");

    private final int[] tokens;
    private final BitSet numbers = new BitSet();

    HashedText(String text) {
        List<String> words = Tokens.of(
                CharMatcher.ascii().matchesAllOf(text)
                        ? text
                        : INVISIBLE.matcher(text).replaceAll(""));
        tokens = new int[words.size()];
        for (int at = 0; at < tokens.length; at++) {
            tokens[at] = words.get(at).hashCode();
            numbers.set(at, Character.isDigit(words.get(at).charAt(0)));
        }
    }

    int length() {
        return tokens.length;
    }

    /** Hashes two adjacent tokens. With {@code anyNumber}, a number beside a word matches any other number. */
    long pair(int at, boolean anyNumber) {
        if (!anyNumber || numbers.get(at) == numbers.get(at + 1)) {
            return ngram(at, 2);
        }
        return numbers.get(at) ? ngram(at + 1, 1) : -ngram(at, 1);
    }

    /** The hash of {@code count} tokens from a place on.  */
    long ngram(int from, int count) {
        long hash = count;
        for (int i = from; i < from + count; i++) {
            hash = (Long.rotateLeft(hash, 23) ^ tokens[i]) * MIX;
        }
        return hash;
    }
}
