package io.trialgate.runtime.internal.query;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterables;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.LongIntMap;
import io.trialgate.runtime.internal.records.StoredTrials;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunResult;
import io.trialgate.store.RunRows;
import io.trialgate.store.StoredBatch;
import io.trialgate.store.StoredRun;
import io.trialgate.support.bulk.ReadAhead;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The index of a run as it stood at one moment. Text is read from the store when it is asked for. Thread-safe. */
public final class OpenRun {
    private final StoredRun stored;
    private final RunRows rows;
    private final Optional<RunResult> result;
    private final List<BatchIndex> batches = new ArrayList<>();
    /** A page asks for its cases one by one, and most of them are neighbours. */
    private final Cache<Integer, StoredBatch> lastRead =
            CacheBuilder.newBuilder().maximumSize(1).softValues().build();

    private @Nullable RegressedCases regressed;

    /** Reads only the batches that have changed since {@code earlier}. */
    public OpenRun(StoredRun stored, Optional<OpenRun> earlier) {
        this.stored = stored;
        this.result = stored.result();
        this.rows = stored.rows();

        Map<Integer, BatchIndex> known = new HashMap<>();
        earlier.ifPresent(run -> run.batches.forEach(batch -> known.put(batch.number, batch)));
        for (RunRecord.StoredSuite suite : stored.record().suites()) {
            Iterables.addAll(batches, ReadAhead.of(suite.batches(), number -> index(suite, number, known.get(number))));
        }
    }

    private BatchIndex index(RunRecord.StoredSuite suite, int number, @Nullable BatchIndex known) {
        String version = rows.version(number);
        return known != null && known.version.equals(version)
                ? known
                : new BatchIndex(suite, number, version, rows.batch(number).results());
    }

    /** The trials of the case with this id in this suite. */
    public List<TrialRecord> trialsOf(String suite, String id) {
        return withId(id)
                .filter(each -> each.suite().equals(suite))
                .findFirst()
                .map(this::trialsOf)
                .orElse(List.of());
    }

    /** The trials of a case of another run, by its id and content: in its own suite, or else in the one that it moved from. */
    public List<TrialRecord> trialsOfSameCase(TrialRecord other) {
        return withId(other.label().id())
                .filter(each -> each.batch().content(each.place())
                        == other.label().content().high())
                .min(Comparator.comparing(each -> !each.suite().equals(other.suite())))
                .map(this::trialsOf)
                .orElse(List.of());
    }

    /** The trials of each case with this id, whatever its suite. */
    public List<TrialRecord> trialsInAnySuite(String id) {
        return withId(id).flatMap(each -> trialsOf(each).stream()).toList();
    }

    /** The name of the run or file that it was compared with. */
    public Optional<String> baseline() {
        return result.map(RunResult::baseline);
    }

    /** The cases that regressed. The baseline is opened only the first time, and only if any did. */
    public synchronized RegressedCases regressed(Supplier<Optional<OpenRun>> baseline) {
        if (regressed == null) {
            regressed = new RegressedCases(this, baseline);
        }
        return regressed;
    }

    StoredRun stored() {
        return stored;
    }

    Optional<RunResult> result() {
        return result;
    }

    List<BatchIndex> batches() {
        return batches;
    }

    Stream<IndexedCase> cases() {
        return batches.stream()
                .flatMap(batch -> IntStream.range(0, batch.cases()).mapToObj(place -> new IndexedCase(batch, place)));
    }

    Stream<IndexedCase> withId(String id) {
        long key = LongIntMap.keyOf(id);
        return batches.stream()
                .map(batch -> new IndexedCase(batch, batch.placeOf(key)))
                .filter(each -> each.place() >= 0);
    }

    List<CaseResult> resultsOf(BatchIndex batch) {
        return rows.batch(batch.number).results();
    }

    /** Some trials of a batch, chosen by their places among its trials, with the text that may be shown. */
    List<TrialRecord> read(BatchIndex index, IntPredicate wanted) {
        return read(rows.batch(index.number), index, wanted);
    }

    private List<TrialRecord> read(StoredBatch batch, BatchIndex index, IntPredicate wanted) {
        List<TrialRecord> found = new ArrayList<>();
        int place = 0;
        for (CaseResult each : batch.results()) {
            for (Trial trial : each.trials()) {
                if (wanted.test(place++)) {
                    found.add(StoredTrials.of(stored).record(index.suite, batch, each.label(), trial));
                }
            }
        }
        return found;
    }

    private List<TrialRecord> trialsOf(IndexedCase found) {
        BatchIndex index = found.batch();
        StoredBatch batch = lastRead.asMap().computeIfAbsent(index.number, rows::batch);
        synchronized (batch) {
            return read(
                    batch,
                    index,
                    trial -> trial >= index.firstTrial(found.place()) && trial < index.firstTrial(found.place() + 1));
        }
    }
}
