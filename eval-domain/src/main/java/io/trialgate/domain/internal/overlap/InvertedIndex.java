package io.trialgate.domain.internal.overlap;

import io.trialgate.domain.value.LongIntMap;
import java.util.BitSet;

/** An inverted index: for each hash, the numbers of the texts that have it. Numbers must be added in rising order. */
final class InvertedIndex {
    static final int END = LongIntMap.ABSENT;

    /** Each hash has a linked list. A link is three ints: a number, the previous link, and the list's length so far. */
    private static final int LINK = 3;

    private final LongIntMap latestLinks;

    /** A bit for each hash. Most look-ups find nothing, and these bits fit the processor's cache where the table does not. */
    private final BitSet known = new BitSet();

    private final int knownMask;
    private final int[] links;
    private int size;

    InvertedIndex(int most) {
        latestLinks = new LongIntMap(most);
        knownMask = Integer.highestOneBit(Math.min(1 << 26, most + 1)) * 16 - 1;
        links = new int[LINK * most];
    }

    void add(long hash, int number) {
        int head = first(hash);
        if (head == END || number(head) != number) {
            links[size] = number;
            links[size + 1] = head;
            links[size + 2] = head == END ? 1 : links[head + 2] + 1;
            latestLinks.put(hash, size);
            known.set(bitOf(hash));
            size += LINK;
        }
    }

    /** The first link of a hash's numbers, or {@link #END}. */
    int first(long hash) {
        return known.get(bitOf(hash)) ? latestLinks.get(hash) : END;
    }

    int next(int link) {
        return links[link + 1];
    }

    int number(int link) {
        return links[link];
    }

    int count(long hash) {
        int link = first(hash);
        return link == END ? 0 : links[link + 2];
    }

    private int bitOf(long hash) {
        return (int) (hash >>> 33) & knownMask;
    }
}
