package io.trialgate.runtime.internal.records;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.LongIntMap;
import io.trialgate.store.StoredCase;
import io.trialgate.store.StoredRun;
import io.trialgate.support.io.SpillBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds a stored run's cases by id. They wait on disk, at about 30 bytes of heap each. Look-ups are thread-safe. */
public final class CaseIndex implements AutoCloseable {
    private final SpillBuffer buffer = new SpillBuffer();
    private final Map<String, LongIntMap> places = new LinkedHashMap<>();
    private long[] starts = new long[0];
    private int[] lengths = new int[0];
    private int size;
    private int largest;

    private record Span(long start, int length) {}

    private CaseIndex() {}

    public static CaseIndex of(
            StoredRun run, Predicate<SuitePlan> wanted, StoredCase.Text text, @Nullable Executor executor) {
        CaseIndex index = new CaseIndex();
        try {
            Totals.readBatches(run, wanted, executor, (suite, batch) -> {
                List<CaseResult> results = batch.results();
                JsonWriter json = JsonWriter.asGiven();
                List<Span> spans = new ArrayList<>();
                for (CaseResult result : results) {
                    StoredCase.read(batch, result, text).write(json.clear());
                    spans.add(index.spill(json.toBytes()));
                }
                return () -> index.add(suite, results, spans);
            });
            return index;
        } catch (RuntimeException | Error e) {
            index.close();
            throw e;
        }
    }

    public Set<String> suites() {
        return Collections.unmodifiableSet(places.keySet());
    }

    public int size() {
        return size;
    }

    /** Returns the case's index in the run's order, or a negative number if it is not there. */
    public int indexOf(String suite, String id) {
        LongIntMap ids = places.get(suite);
        return ids == null ? LongIntMap.ABSENT : ids.get(LongIntMap.keyOf(id));
    }

    /** The bytes that the cases with this id take, in all suites. */
    public long bytesOf(String id) {
        return suites().stream()
                .mapToInt(suite -> indexOf(suite, id))
                .filter(place -> place != LongIntMap.ABSENT)
                .mapToLong(place -> lengths[place])
                .sum();
    }

    /** The bytes of the largest case. */
    public int largest() {
        return largest;
    }

    public StoredCase at(int place) {
        return StoredCase.from(buffer.read(starts[place], starts[place] + lengths[place]));
    }

    public Optional<StoredCase> find(String suite, String id) {
        int place = indexOf(suite, id);
        return place == LongIntMap.ABSENT
                ? Optional.empty()
                : Optional.of(at(place)).filter(kept -> kept.label().id().equals(id));
    }

    @Override
    public void close() {
        buffer.close();
    }

    /** Called as soon as a case is read, since a batch's outputs may not fit in memory together. */
    private synchronized Span spill(byte[] row) {
        return new Span(buffer.append(row), row.length);
    }

    private void add(String suite, List<CaseResult> results, List<Span> spans) {
        LongIntMap ids = places.computeIfAbsent(suite, unused -> new LongIntMap());
        starts = Longs.ensureCapacity(starts, size + spans.size(), size / 2);
        lengths = Ints.ensureCapacity(lengths, size + spans.size(), size / 2);
        for (int i = 0; i < spans.size(); i++, size++) {
            ids.putIfAbsent(LongIntMap.keyOf(results.get(i).label().id()), size);
            starts[size] = spans.get(i).start;
            lengths[size] = spans.get(i).length;
            largest = Math.max(largest, lengths[size]);
        }
    }
}
