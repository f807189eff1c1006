package io.trialgate.store;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.Case;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Recognises a holdout by its inputs, whatever it is called. It keeps their least hashes: all of a small holdout's, and
 * an even sample of a large one's. Not thread-safe.
 */
public final class HoldoutSketch {
    private static final int MOST = 1024;

    private final NavigableSet<Long> hashes = new TreeSet<>();

    /** Respacing an input, or changing the case of its letters, makes no new case of it. */
    public void add(Case testCase) {
        if (!testCase.governance().isRetired()) {
            String input =
                    CharMatcher.whitespace().removeFrom(testCase.task().input().text());
            add(Fingerprint.of(Value.of(input.toLowerCase(Locale.ROOT))).high() >>> 11);
        }
    }

    public void addAll(HoldoutSketch other) {
        other.hashes.forEach(this::add);
    }

    /** Whether at least half of the smaller one's cases are in the other. Where the samples cannot tell, they are. */
    boolean isMostly(HoldoutSketch other) {
        long reach = Math.min(reach(), other.reach());
        Set<Long> mine = hashes.headSet(reach, true);
        Set<Long> theirs = other.hashes.headSet(reach, true);
        return !hashes.isEmpty()
                && !other.hashes.isEmpty()
                && 2 * mine.stream().filter(theirs::contains).count() >= Math.min(mine.size(), theirs.size());
    }

    Value toValue() {
        return Value.from(hashes);
    }

    static HoldoutSketch of(List<Long> hashes) {
        HoldoutSketch sketch = new HoldoutSketch();
        hashes.forEach(sketch::add);
        return sketch;
    }

    /** Up to here, no hash was dropped. */
    private long reach() {
        return hashes.size() < MOST ? Long.MAX_VALUE : hashes.last();
    }

    private void add(long hash) {
        if (hashes.add(hash) && hashes.size() > MOST) {
            hashes.pollLast();
        }
    }
}
