package io.trialgate.domain.overlap;

import java.util.BitSet;
import java.util.List;

/** How many texts have each run of tokens. Most runs occur once, and those are sifted out before any is counted. */
final class SharedRuns {
    private final int length;
    private final Postings repeated;

    SharedRuns(List<Wordprint> texts, int length) {
        this.length = length;
        int mask = Integer.highestOneBit(Math.min(
                                1 << 26,
                                1 + texts.stream().mapToInt(Wordprint::length).sum()))
                        * 16
                - 1;
        BitSet once = new BitSet(mask);
        BitSet twice = new BitSet(mask);
        int repeats = 0;
        for (Wordprint text : texts) {
            for (int at = 0; at + length <= text.length(); at++) {
                int bit = (int) (text.run(at, length) >>> 33) & mask;
                if (once.get(bit)) {
                    repeats += twice.get(bit) ? 1 : 2;
                    twice.set(bit);
                }
                once.set(bit);
            }
        }
        repeated = new Postings(repeats);
        for (int i = 0; i < texts.size(); i++) {
            for (int at = 0; at + length <= texts.get(i).length(); at++) {
                long run = texts.get(i).run(at, length);
                if (twice.get((int) (run >>> 33) & mask)) {
                    repeated.add(run, i);
                }
            }
        }
    }

    /** Of the run at this place in one of the texts. */
    int count(Wordprint text, int at) {
        return Math.max(1, repeated.count(text.run(at, length)));
    }
}
