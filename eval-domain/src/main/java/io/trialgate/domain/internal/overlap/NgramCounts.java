package io.trialgate.domain.internal.overlap;

import java.util.BitSet;
import java.util.List;

/** Counts how many texts contain each n-gram. Most occur once, and two bit sets filter those out before counting. */
final class NgramCounts {
    private final int length;
    private final InvertedIndex repeated;

    NgramCounts(List<HashedText> texts, int length) {
        this.length = length;
        int mask = Integer.highestOneBit(Math.min(
                                1 << 26,
                                1 + texts.stream().mapToInt(HashedText::length).sum()))
                        * 16
                - 1;
        BitSet once = new BitSet(mask);
        BitSet twice = new BitSet(mask);
        int repeats = 0;
        for (HashedText text : texts) {
            for (int at = 0; at + length <= text.length(); at++) {
                int bit = (int) (text.ngram(at, length) >>> 33) & mask;
                if (once.get(bit)) {
                    repeats += twice.get(bit) ? 1 : 2;
                    twice.set(bit);
                }
                once.set(bit);
            }
        }
        repeated = new InvertedIndex(repeats);
        for (int i = 0; i < texts.size(); i++) {
            for (int at = 0; at + length <= texts.get(i).length(); at++) {
                long ngram = texts.get(i).ngram(at, length);
                if (twice.get((int) (ngram >>> 33) & mask)) {
                    repeated.add(ngram, i);
                }
            }
        }
    }

    /** Returns how many texts contain the n-gram at this position of one of them. */
    int count(HashedText text, int at) {
        return Math.max(1, repeated.count(text.ngram(at, length)));
    }
}
