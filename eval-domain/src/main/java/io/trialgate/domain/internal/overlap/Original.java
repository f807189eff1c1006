package io.trialgate.domain.internal.overlap;

import com.google.common.primitives.ImmutableLongArray;
import io.trialgate.domain.value.LongIntMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A text whose copies are looked for.
 *
 * @param own its tokens that are no part of wording that many originals share, such as an instruction
 * @param anchors the hashes by which a copy is first noticed
 */
record Original(HashedText hashed, BitSet own, ImmutableLongArray anchors) {
    static final int ANCHOR_LENGTH = 3;

    static final int TEMPLATE_LENGTH = 5;

    private static final int MAX_ANCHORS = 28;
    private static final int MAX_SHARING_AN_ANCHOR = 16;
    private static final int FEW_TOKENS = 8;

    /**
     * Takes its rarest runs of tokens as anchors, from all over the text.
     *
     * @param mostShared how many may share a wording before it is a template
     */
    static Original of(HashedText hashed, NgramCounts phrases, NgramCounts templates, int mostShared) {
        BitSet own = new BitSet();
        own.set(0, hashed.length());
        IntStream.rangeClosed(0, hashed.length() - TEMPLATE_LENGTH)
                .filter(at -> templates.count(hashed, at) > mostShared)
                .forEach(at -> own.clear(at, at + TEMPLATE_LENGTH));
        int[] shared = new int[Math.max(0, hashed.length() - ANCHOR_LENGTH + 1)];
        Arrays.setAll(
                shared,
                at -> own.get(at, at + ANCHOR_LENGTH).isEmpty() ? Integer.MAX_VALUE : phrases.count(hashed, at));
        int limit = IntStream.of(shared).filter(count -> count == 1).count() * 2 > own.cardinality()
                ? 1
                : MAX_SHARING_AN_ANCHOR;
        long[] rare = IntStream.range(0, shared.length)
                .filter(at -> shared[at] <= limit)
                .mapToLong(at -> hashed.ngram(at, ANCHOR_LENGTH))
                .toArray();
        return new Original(
                hashed,
                own,
                ImmutableLongArray.copyOf(
                        LongStream.of(rare).sorted().distinct().limit(MAX_ANCHORS)));
    }

    /** How many tokens a copy may span. */
    int reach() {
        return hashed.length() + hashed.length() / 2;
    }

    int anchorsNeeded() {
        return 1 + anchors.length() / 14;
    }

    /** Returns the share of its own tokens that occur in this stretch beside the same neighbour; 0 if too few for a copy. */
    double shareIn(HashedText other, int from, int to) {
        // A story with other numbers is the same story, and a short sum with other numbers is another sum.
        boolean anyNumber = own.cardinality() >= 2 * FEW_TOKENS;
        LongIntMap pairs = new LongIntMap(to - from);
        for (int at = from; at + 1 < to; at++) {
            pairs.put(other.pair(at, anyNumber), 0);
        }
        BitSet found = new BitSet();
        for (int at = 0; at + 1 < hashed.length(); at++) {
            if (pairs.get(hashed.pair(at, anyNumber)) != LongIntMap.ABSENT) {
                found.set(at, at + 2);
            }
        }
        int all = found.cardinality();
        found.and(own);
        boolean copy = !own.isEmpty()
                && isEnough(found.cardinality(), own.cardinality())
                && (own.cardinality() >= FEW_TOKENS || isEnough(all, hashed.length()));
        return copy ? (double) found.cardinality() / own.cardinality() : 0;
    }

    /** A long text may lose about two fifths of its tokens, and one of eight tokens none. */
    private static boolean isEnough(int found, int of) {
        return of - found <= Math.max(0, 9 * of / 20 - 3);
    }
}
