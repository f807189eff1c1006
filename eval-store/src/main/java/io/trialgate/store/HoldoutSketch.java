package io.trialgate.store;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.Case;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Recognises a holdout by its inputs, whatever its name. It keeps the smallest 1,024 hashes of the inputs, which are a
 * uniform sample of a larger holdout. Not thread-safe.
 */
public final class HoldoutSketch {
    private static final int MAX_HASHES = 1024;

    private final NavigableSet<Long> hashes = new TreeSet<>();

    /** Adds a case's input, ignoring white space and letter case. */
    public void add(Case testCase) {
        if (!testCase.governance().isRetired()) {
            add(hashOf(testCase));
        }
    }

    public boolean isEmpty() {
        return hashes.isEmpty();
    }

    Set<Long> hashes() {
        return hashes;
    }

    static long hashOf(Case testCase) {
        String input = CharMatcher.whitespace().removeFrom(testCase.question().text());
        return Fingerprint.of(Value.of(input.toLowerCase(Locale.ROOT))).high() >>> 11;
    }

    public void addAll(HoldoutSketch other) {
        other.hashes.forEach(this::add);
    }

    /**
     * True if at least half of the smaller holdout's cases are in the other, or if the samples are too small to tell.
     */
    boolean mostlyOverlaps(HoldoutSketch other) {
        long completeUpTo = Math.min(completeUpTo(), other.completeUpTo());
        Set<Long> mine = hashes.headSet(completeUpTo, true);
        Set<Long> theirs = other.hashes.headSet(completeUpTo, true);
        return !hashes.isEmpty()
                && !other.hashes.isEmpty()
                && 2 * mine.stream().filter(theirs::contains).count() >= Math.min(mine.size(), theirs.size());
    }

    Value toValue() {
        return Value.from(hashes);
    }

    static HoldoutSketch from(Value hashes) {
        HoldoutSketch sketch = new HoldoutSketch();
        hashes.items().forEach(hash -> sketch.add(hash.number().longValueExact()));
        return sketch;
    }

    /** The value up to which no hash was dropped. */
    private long completeUpTo() {
        return hashes.size() < MAX_HASHES ? Long.MAX_VALUE : hashes.last();
    }

    private void add(long hash) {
        if (hashes.add(hash) && hashes.size() > MAX_HASHES) {
            hashes.pollLast();
        }
    }
}
