package io.trialgate.domain.internal.results;

import io.trialgate.domain.results.CaseIds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Counts cases and keeps the smallest ids, which are the same in whatever order they come. */
public final class IdSet {
    private final int most;
    private final List<String> first = new ArrayList<>();
    private long count;

    public IdSet() {
        this(CaseIds.MAX_NAMED);
    }

    IdSet(int most) {
        this.most = most;
    }

    public void add(String id) {
        count++;
        keep(id);
    }

    void addIf(boolean condition, String id) {
        if (condition) {
            add(id);
        }
    }

    void merge(IdSet other) {
        count += other.count;
        other.first.forEach(this::keep);
    }

    List<String> first() {
        return first;
    }

    public CaseIds toIds() {
        return new CaseIds(count, first);
    }

    private void keep(String id) {
        if (first.size() == most) {
            if (id.compareTo(first.get(most - 1)) >= 0) {
                return;
            }
            first.remove(most - 1);
        }
        int place = Collections.binarySearch(first, id);
        first.add(place < 0 ? -place - 1 : place, id);
    }
}
