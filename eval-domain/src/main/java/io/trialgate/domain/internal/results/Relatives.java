package io.trialgate.domain.internal.results;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of cases that have relatives, by cluster. A case takes eight bytes, as equal values are held once. */
final class Relatives<V> {
    private static final long[] NONE = {};

    private final List<V> values = new ArrayList<>();
    private final Map<V, Integer> numbers = new HashMap<>();
    /** For each case, its cluster in the high half and the number of its value in the low one. */
    private long[] cases = NONE;

    private int size;
    private @Nullable Multiset<Multiset<V>> grouped;

    void add(int cluster, V value) {
        int number = numbers.computeIfAbsent(value, absent -> values.size());
        if (number == values.size()) {
            values.add(value);
        }
        cases = Longs.ensureCapacity(cases, size + 1, size / 2 + 8);
        cases[size++] = (long) cluster << Integer.SIZE | number;
        grouped = null;
    }

    void merge(Relatives<V> other) {
        for (int i = 0; i < other.size; i++) {
            add(other.clusterAt(i), other.valueAt(i));
        }
    }

    /** The values of each cluster's cases. Clusters that are alike are counted together. */
    Multiset<Multiset<V>> clusters() {
        if (grouped == null) {
            grouped = HashMultiset.create();
            Arrays.sort(cases, 0, size);
            for (int next = 0; next < size; ) {
                ImmutableMultiset.Builder<V> members = ImmutableMultiset.builder();
                for (int cluster = clusterAt(next); next < size && clusterAt(next) == cluster; next++) {
                    members.add(valueAt(next));
                }
                grouped.add(members.build());
            }
        }
        return grouped;
    }

    private int clusterAt(int place) {
        return (int) (cases[place] >>> Integer.SIZE);
    }

    private V valueAt(int place) {
        return values.get((int) cases[place]);
    }
}
