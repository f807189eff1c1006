package io.trialgate.domain.internal.results;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.Sample;
import io.trialgate.domain.value.LongIntMap;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Finds which cases have relatives in their suite. That is known only once all are counted, so a run that has any is
 * added up a second time. Many threads may read it once no thread counts.
 */
public final class Clusters {
    /** The number of a case that has no relatives. */
    public static final int ALONE = LongIntMap.ABSENT;

    private final Map<String, Suite> suites = new HashMap<>();
    private int shared;

    private static final class Suite {
        /** How many cases have each key. */
        final LongIntMap sizes = new LongIntMap();
        /** The number of each key that several cases have. */
        final LongIntMap numbers = new LongIntMap();
    }

    public static long keyOf(CaseLabel label) {
        return label.cluster().high();
    }

    /** Counts a case by its {@link #keyOf key}. */
    public void count(String suite, long key) {
        Suite counted = suites.computeIfAbsent(suite, absent -> new Suite());
        int before = counted.sizes.putIfAbsent(key, 1);
        if (before != LongIntMap.ABSENT) {
            counted.sizes.put(key, before + 1);
            if (before == 1) {
                counted.numbers.put(key, shared++);
            }
        }
    }

    public boolean anyHaveRelatives() {
        return shared > 0;
    }

    /** The number that a case shares with its relatives, or {@link #ALONE}. */
    public int numberOf(String suite, CaseLabel label) {
        Suite counted = suites.get(suite);
        return counted == null ? ALONE : counted.numbers.get(keyOf(label));
    }

    /** The sample of a suite of this many cases, if all had this value. */
    public Sample sampleOf(String suite, long cases, Fraction value) {
        Suite counted = suites.getOrDefault(suite, new Suite());
        Map<Integer, Long> bySize = counted.numbers
                .sortedKeys()
                .mapToObj(counted.sizes::get)
                .collect(Collectors.groupingBy(size -> size, Collectors.counting()));
        Sample sample = Sample.EMPTY;
        long alone = cases;
        for (Map.Entry<Integer, Long> alike : bySize.entrySet()) {
            long size = alike.getKey();
            sample = sample.plusClusters(value.times(Fraction.of(size, 1)), size, alike.getValue());
            alone -= size * alike.getValue();
        }
        return sample.plus(value, alone);
    }
}
