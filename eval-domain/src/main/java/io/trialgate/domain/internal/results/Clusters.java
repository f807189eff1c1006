package io.trialgate.domain.internal.results;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Suppliers;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.Sample;
import io.trialgate.domain.value.LongIntMap;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Finds which cases have relatives in their suite. That is known only once all are counted, so a run that has any is
 * added up a second time. Many threads may read it once no thread counts.
 */
public final class Clusters {
    /** The number of a case that has no relatives. */
    public static final int ALONE = LongIntMap.ABSENT;

    /** Every case's key. A list that is sorted once takes a third of the memory of a table that counts. */
    private final Map<String, LongStream.Builder> keys = new TreeMap<>();

    private final Supplier<Map<String, Suite>> suites = Suppliers.memoize(this::findRelatives);

    private boolean read;

    /** The keys that several cases of a suite have: how many have each, and its number. */
    private record Suite(LongIntMap sizes, LongIntMap numbers) {
        Suite() {
            this(new LongIntMap(), new LongIntMap());
        }
    }

    public static long keyOf(CaseLabel label) {
        return label.cluster().high();
    }

    /** Counts a case by its {@link #keyOf key}. No case can be counted once the clusters have been read. */
    public void count(String suite, long key) {
        checkState(!read, "the clusters have been read");
        keys.computeIfAbsent(suite, absent -> LongStream.builder()).add(key);
    }

    private Map<String, Suite> findRelatives() {
        read = true;
        Map<String, Suite> found = new HashMap<>();
        int shared = 0;
        for (Map.Entry<String, LongStream.Builder> counted : keys.entrySet()) {
            long[] sorted = counted.getValue().build().toArray();
            Arrays.sort(sorted);
            for (int first = 0, end = 1; first < sorted.length; first = end++) {
                while (end < sorted.length && sorted[end] == sorted[first]) {
                    end++;
                }
                if (end - first > 1) {
                    Suite suite = found.computeIfAbsent(counted.getKey(), absent -> new Suite());
                    suite.sizes.put(sorted[first], end - first);
                    suite.numbers.put(sorted[first], shared++);
                }
            }
        }
        return found;
    }

    public boolean anyHaveRelatives() {
        return !suites.get().isEmpty();
    }

    /** The number that a case shares with its relatives, or {@link #ALONE}. */
    public int numberOf(String suite, CaseLabel label) {
        Suite counted = suites.get().get(suite);
        return counted == null ? ALONE : counted.numbers.get(keyOf(label));
    }

    /** The sample of a suite of this many cases, if all had this value. */
    public Sample sampleOf(String suite, long cases, Fraction value) {
        Suite counted = suites.get().getOrDefault(suite, new Suite());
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
