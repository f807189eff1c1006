package io.trialgate.runtime.internal.check;

import com.google.common.primitives.Ints;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.LongIntMap;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.StoredRun;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * How a suite's cases did in some runs, at about 50 bytes a case. A case is known by its id and its content, so an edited
 * one starts afresh. Unresolved trials count neither way. Finding is thread-safe.
 */
final class CaseHistory {
    private static final int PASSES = 0;
    private static final int FAILURES = 1;
    private static final int NEWEST_PASSES = 2;
    private static final int NEWEST_TRIALS = 3;
    private static final int WIDTH = 4;

    private final LongIntMap places = new LongIntMap();
    private final BitSet unstable = new BitSet();
    private int[] counts = new int[0];
    private int size;

    /**
     * One case's trials.
     *
     * @param unstable whether one build has both passed and failed it
     * @param newestRate the share of the newest build's trials that passed; 0 if it had none
     */
    record Entry(int passes, int failures, boolean unstable, double newestRate) {}

    /** The builds come newest first, each with its runs. */
    CaseHistory(String suite, Collection<List<StoredRun>> builds) {
        boolean newest = true;
        for (List<StoredRun> runs : builds) {
            add(suite, runs, newest);
            newest = false;
        }
    }

    Optional<Entry> find(String id, Fingerprint content) {
        int place = places.get(key(id, content));
        if (place == LongIntMap.ABSENT) {
            return Optional.empty();
        }
        int at = place * WIDTH;
        return Optional.of(new Entry(
                counts[at + PASSES],
                counts[at + FAILURES],
                unstable.get(place),
                (double) counts[at + NEWEST_PASSES] / Math.max(1, counts[at + NEWEST_TRIALS])));
    }

    private void add(String suite, List<StoredRun> runs, boolean newest) {
        BitSet passed = new BitSet();
        BitSet failed = new BitSet();
        for (StoredRun run : runs) {
            Outcome outcome = new RunState(run).outcome();
            Totals.readBatches(run, plan -> plan.name().equals(suite), null, (unused, batch) -> {
                List<CaseResult> results = batch.results();
                return () -> results.forEach(result -> add(result, outcome, newest, passed, failed));
            });
        }
        passed.and(failed);
        unstable.or(passed);
    }

    private void add(CaseResult result, Outcome outcome, boolean newest, BitSet passed, BitSet failed) {
        int place = places.putIfAbsent(key(result.label().id(), result.label().content()), size);
        if (place == LongIntMap.ABSENT) {
            place = size++;
            counts = Ints.ensureCapacity(counts, size * WIDTH, counts.length / 2);
        }
        int at = place * WIDTH;
        for (Trial trial : result.trials()) {
            counts[at + NEWEST_TRIALS] += newest && !outcome.isLeftOut(trial.status()) ? 1 : 0;
            if (trial.status() == Status.PASSED) {
                counts[at + PASSES]++;
                counts[at + NEWEST_PASSES] += newest ? 1 : 0;
                passed.set(place);
            } else if (trial.status().isFailure()) {
                counts[at + FAILURES]++;
                failed.set(place);
            }
        }
    }

    private static long key(String id, Fingerprint content) {
        return LongIntMap.keyOf(content + id);
    }
}
