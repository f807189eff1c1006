package io.trialgate.runtime.internal.query;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.primitives.Longs;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.results.Passes;
import io.trialgate.domain.value.LongIntMap;
import io.trialgate.store.RunRecord;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** What filters and comparisons need of a batch, in about 30 bytes for each case, and no text. Cases are known by their place. */
final class BatchIndex {
    private static final Interner<Passes> PASSES = Interners.newWeakInterner();
    private static final Interner<List<String>> TAGS = Interners.newWeakInterner();
    private static final Status[] STATUSES = Status.values();

    final RunRecord.StoredSuite suite;
    final int number;
    final String version;
    private final long[] ids;
    private final long[] contents;
    private final Passes[] passes;
    private final List<List<String>> tags;
    private final int[] firstTrials;
    private final byte[] statuses;
    private final BitSet criticalFailures = new BitSet();

    @SuppressWarnings("EnumOrdinal") // A run can have a million trials, so a status takes one byte.
    BatchIndex(RunRecord.StoredSuite suite, int number, String version, List<CaseResult> results) {
        this.suite = suite;
        this.number = number;
        this.version = version;
        ids = results.stream()
                .mapToLong(each -> LongIntMap.keyOf(each.label().id()))
                .toArray();
        contents = results.stream()
                .mapToLong(each -> each.label().content().high())
                .toArray();
        passes = results.stream().map(each -> PASSES.intern(Passes.of(each))).toArray(Passes[]::new);
        tags = results.stream().map(each -> TAGS.intern(each.label().tags())).toList();
        firstTrials = new int[results.size() + 1];
        statuses = new byte[Arrays.stream(passes).mapToInt(Passes::trials).sum()];
        int next = 0;
        for (int place = 0; place < results.size(); place++) {
            for (Trial trial : results.get(place).trials()) {
                criticalFailures.set(next, results.get(place).isCriticalFailure(trial));
                statuses[next++] = (byte) trial.status().ordinal();
            }
            firstTrials[place + 1] = next;
        }
    }

    int cases() {
        return ids.length;
    }

    int trials() {
        return statuses.length;
    }

    /** The {@link LongIntMap#keyOf} of the case's id. */
    long id(int place) {
        return ids[place];
    }

    /** The place of the case with this {@link #id}, or -1. A batch is of one suite, so it has at most one. */
    int placeOf(long id) {
        return Longs.indexOf(ids, id);
    }

    long content(int place) {
        return contents[place];
    }

    Passes passes(int place) {
        return passes[place];
    }

    List<String> tags(int place) {
        return tags.get(place);
    }

    /** Where the case's trials begin among the batch's. They end where the next case's begin. */
    int firstTrial(int place) {
        return firstTrials[place];
    }

    Status status(int trial) {
        return STATUSES[statuses[trial]];
    }

    boolean isCriticalFailure(int trial) {
        return criticalFailures.get(trial);
    }
}
