package io.trialgate.domain.overlap;

import java.util.BitSet;

/**
 * Numbers by a hash, packed so that a look-up touches little memory, since an index has millions. Each number is added under
 * a hash once, in rising order.
 */
final class Postings {
    static final int END = -1;

    /** A link is a number, the link before it, and how many there are up to it. */
    private static final int LINK = 3;

    private final BitSet known = new BitSet();

    /** The lower half of a hash, which did not choose the slot, above its latest link. */
    private final long[] slots;

    private final int[] links;
    private int size;

    Postings(int most) {
        slots = new long[Integer.highestOneBit(Math.max(2, most + most / 2)) * 2];
        links = new int[LINK * most];
    }

    void add(long hash, int number) {
        int slot = slotOf(hash);
        int head = headOf(slot);
        if (head == END || number(head) != number) {
            links[size] = number;
            links[size + 1] = head;
            links[size + 2] = head == END ? 1 : links[head + 2] + 1;
            known.set(bitOf(hash));
            slots[slot] = (hash << Integer.SIZE) | size;
            size += LINK;
        }
    }

    /** The first link of a hash's numbers, or {@link #END}. */
    int first(long hash) {
        // Most look-ups find nothing, and these bits stay in the processor's cache where the table does not.
        return known.get(bitOf(hash)) ? headOf(slotOf(hash)) : END;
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

    private int headOf(int slot) {
        return slots[slot] == 0 ? END : (int) slots[slot];
    }

    private int bitOf(long hash) {
        return (int) (hash >>> 33) & (Math.min(1 << 28, slots.length) * 4 - 1);
    }

    private int slotOf(long hash) {
        int slot = (int) (hash >>> 33) & (slots.length - 1);
        while (slots[slot] != 0 && (int) (slots[slot] >>> Integer.SIZE) != (int) hash) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
