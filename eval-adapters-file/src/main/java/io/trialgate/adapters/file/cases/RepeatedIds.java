package io.trialgate.adapters.file.cases;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;

/** Tells apart the rows that have no id and the same input, in 8 to 22 bytes a row. Rows must come in their order. */
final class RepeatedIds {
    private final Multiset<String> repeats = HashMultiset.create();

    /** Open addressing. A derived id is a hash of 56 bits, and a slot holds it plus one. */
    private long[] slots = new long[64];

    private int size;

    /** The derived id itself for its first row, and then with {@code -2}, {@code -3} and so on. */
    String next(String derived) {
        long key = Long.parseLong(derived, 16) + 1;
        int slot = slotOf(key);
        if (slots[slot] == key) {
            return derived + "-" + (repeats.add(derived, 1) + 2);
        }
        slots[slot] = key;
        if (++size > slots.length / 4 * 3) {
            long[] old = slots;
            slots = new long[2 * old.length];
            for (long each : old) {
                if (each != 0) {
                    slots[slotOf(each)] = each;
                }
            }
        }
        return derived;
    }

    /** The id that {@link #next} gives after this one of its own. */
    static String after(String id) {
        int dash = id.indexOf('-');
        return dash < 0 ? id + "-2" : id.substring(0, dash + 1) + (Integer.parseInt(id.substring(dash + 1)) + 1);
    }

    private int slotOf(long key) {
        int slot = (int) key & (slots.length - 1);
        while (slots[slot] != 0 && slots[slot] != key) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
