package io.trialgate.adapters.file.cases;

import io.trialgate.domain.value.LongIntMap;

/** Gives distinct ids to rows that have no id and the same input. Rows must come in the file's order. */
final class RepeatedIds {
    private final LongIntMap counts = new LongIntMap();

    /** Returns the derived id itself for its first row, and then with {@code -2}, {@code -3} and so on. */
    String next(String derived) {
        // A derived id is a hash of 56 bits, in hex.
        long key = Long.parseLong(derived, 16);
        int count = Math.max(0, counts.get(key)) + 1;
        counts.put(key, count);
        return count == 1 ? derived : derived + "-" + count;
    }

    /** Returns the id that {@link #next} would give to the next row with the same input. */
    static String after(String id) {
        int dash = id.indexOf('-');
        return dash < 0 ? id + "-2" : id.substring(0, dash + 1) + (Integer.parseInt(id.substring(dash + 1)) + 1);
    }
}
