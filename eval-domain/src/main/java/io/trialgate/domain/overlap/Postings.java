package io.trialgate.domain.overlap;

import java.util.BitSet;

/** Numbers by a hash, in flat arrays, since an index has millions. Each number is added under a hash once, in rising order. */
final class Postings {
    static final int END = -1;

    private final BitSet known = new BitSet();
    private final long[] hashes;
    private final int[] heads;
    private final int[] numbers;
    private final int[] earlier;
    private final int[] counts;
    private int size;

    Postings(int most) {
        hashes = new long[Integer.highestOneBit(Math.max(2, most + most / 2)) * 2];
        heads = new int[hashes.length];
        numbers = new int[most];
        earlier = new int[most];
        counts = new int[most];
    }

    void add(long hash, int number) {
        int slot = slotOf(hash);
        int head = hashes[slot] == 0 ? END : heads[slot];
        if (head == END || numbers[head] != number) {
            numbers[size] = number;
            earlier[size] = head;
            counts[size] = head == END ? 1 : counts[head] + 1;
            known.set(bitOf(hash));
            hashes[slot] = hash;
            heads[slot] = size++;
        }
    }

    /** The first link of a hash's numbers, or {@link #END}. */
    int first(long hash) {
        // Most look-ups find nothing, and these bits stay in the processor's cache where the table does not.
        if (!known.get(bitOf(hash))) {
            return END;
        }
        int slot = slotOf(hash);
        return hashes[slot] == 0 ? END : heads[slot];
    }

    int next(int link) {
        return earlier[link];
    }

    int number(int link) {
        return numbers[link];
    }

    int count(long hash) {
        int link = first(hash);
        return link == END ? 0 : counts[link];
    }

    private int bitOf(long hash) {
        return (int) (hash >>> 33) & (Math.min(1 << 28, hashes.length) * 4 - 1);
    }

    private int slotOf(long hash) {
        int slot = (int) (hash >>> 33) & (hashes.length - 1);
        while (hashes[slot] != 0 && hashes[slot] != hash) {
            slot = (slot + 1) & (hashes.length - 1);
        }
        return slot;
    }
}
