package io.trialgate.domain.statistics;

import java.util.stream.IntStream;

/** How often each whole number was seen, for exact quantiles. It grows with the distinct numbers only. */
public final class Histogram {
    // An open-addressed table, as a map would box a number for every trial. A count of 0 marks a free slot.
    private long[] values = new long[2];
    private long[] counts = new long[2];
    private int distinct;
    private long total;

    public void add(long value) {
        add(value, 1);
    }

    public void merge(Histogram other) {
        addAll(other.values, other.counts);
    }

    public boolean isEmpty() {
        return total == 0;
    }

    /** Hyndman and Fan's seventh definition, which interpolates between the two nearest ranks. Needs a value. */
    public Fraction percentile(int percent) {
        long[] sorted = IntStream.range(0, values.length).filter(slot -> counts[slot] > 0).mapToLong(slot -> values[slot]).sorted().toArray();
        long hundredths = (total - 1) * percent;
        long below = atRank(sorted, hundredths / 100);
        long above = atRank(sorted, Math.min(total - 1, hundredths / 100 + 1));
        return Fraction.of(below, 1).plus(Fraction.of(above - below, 1).times(Fraction.of(hundredths % 100, 100)));
    }

    private long atRank(long[] sorted, long rank) {
        int next = 0;
        for (long seen = 0; seen <= rank; next++) {
            seen += counts[slotOf(sorted[next])];
        }
        return sorted[next - 1];
    }

    private void addAll(long[] moreValues, long[] moreCounts) {
        for (int slot = 0; slot < moreValues.length; slot++) {
            if (moreCounts[slot] > 0) {
                add(moreValues[slot], moreCounts[slot]);
            }
        }
    }

    private void add(long value, long times) {
        int slot = slotOf(value);
        distinct += counts[slot] == 0 ? 1 : 0;
        values[slot] = value;
        counts[slot] += times;
        total += times;
        if (2 * distinct > values.length) {
            long[] oldValues = values;
            long[] oldCounts = counts;
            values = new long[2 * oldValues.length];
            counts = new long[values.length];
            distinct = 0;
            total = 0;
            addAll(oldValues, oldCounts);
        }
    }

    private int slotOf(long value) {
        int mask = values.length - 1;
        int slot = Long.hashCode(value * 0x9E3779B97F4A7C15L) & mask;
        while (counts[slot] > 0 && values[slot] != value) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
