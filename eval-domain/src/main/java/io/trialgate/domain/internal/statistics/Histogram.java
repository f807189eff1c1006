package io.trialgate.domain.internal.statistics;

import io.trialgate.domain.value.LongIntMap;

/** How often each whole number was seen, for exact quantiles. It grows with the distinct numbers only. */
public final class Histogram {
    private final LongIntMap counts = new LongIntMap();
    private long total;

    public void add(long value) {
        add(value, 1);
    }

    public void merge(Histogram other) {
        other.counts.sortedKeys().forEach(value -> add(value, other.counts.get(value)));
    }

    public boolean isEmpty() {
        return total == 0;
    }

    /** Hyndman and Fan's seventh definition, which interpolates between the two nearest ranks. Needs a value. */
    public Fraction percentile(int percent) {
        long[] sorted = counts.sortedKeys().toArray();
        long hundredths = (total - 1) * percent;
        long below = atRank(sorted, hundredths / 100);
        long above = atRank(sorted, Math.min(total - 1, hundredths / 100 + 1));
        return Fraction.of(below, 1).plus(Fraction.of(above - below, 1).times(Fraction.of(hundredths % 100, 100)));
    }

    private long atRank(long[] sorted, long rank) {
        int next = 0;
        for (long seen = 0; seen <= rank; next++) {
            seen += counts.get(sorted[next]);
        }
        return sorted[next - 1];
    }

    private void add(long value, int times) {
        counts.put(value, Math.addExact(Math.max(0, counts.get(value)), times));
        total += times;
    }
}
