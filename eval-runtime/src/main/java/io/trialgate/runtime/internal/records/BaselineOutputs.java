package io.trialgate.runtime.internal.records;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Response;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunRows;
import io.trialgate.store.StoredBatch;
import io.trialgate.store.StoredRun;
import io.trialgate.support.grading.GradingContext;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a baseline run said to each case, read a batch at a time and only when a grader asks. */
public final class BaselineOutputs {
    private static final int BATCHES_HELD = 16;

    private record Place(String suite, int batch) {}

    private record Known(String id, Fingerprint content) {}

    private final BaselineSource source;
    private final @Nullable StoredRun run;
    private final Supplier<RunRows> rows;
    private final Supplier<Map<Known, List<Place>>> places = Suppliers.memoize(this::index);
    private final LoadingCache<Integer, StoredBatch> batches;

    public BaselineOutputs(BaselineSource source) {
        this.source = source;
        StoredRun run = source.run();
        this.run = run;
        Supplier<RunRows> listed = Suppliers.memoize(() -> requireNonNull(run).rows());
        this.rows = listed;
        this.batches = CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumSize(BATCHES_HELD)
                .build(CacheLoader.from(number -> listed.get().batch(requireNonNull(number))));
    }

    /** The output of the trial with this number. Where the baseline has fewer trials, they are gone through again. */
    public synchronized Value of(String suite, CaseLabel label, int number) throws Failure {
        if (source.name() == null) {
            return GradingContext.NONE.baselineOutput();
        } else if (run == null) {
            throw Failure.grader("a baseline file holds no outputs; give --baseline a run in this store");
        }
        List<Place> found = places.get().getOrDefault(new Known(label.id(), label.content()), List.of());
        Place place = found.stream()
                .min(Comparator.comparing(each -> !each.suite.equals(suite)))
                .orElseThrow(() -> Failure.grader("the baseline does not have this case as it is now"));
        StoredBatch batch = batches.getUnchecked(place.batch);
        List<Trial> trials = batch.result(label.id()).trials();
        Trial trial = trials.get((number - 1) % trials.size());
        if (trial.sawCanary()) {
            throw Failure.grader("the baseline's trial of this case holds a canary, so its output is withheld");
        }
        Response response = batch.evidence(label.id(), trial).response();
        if (response == null || response.output().isAbsent()) {
            throw Failure.grader("the baseline has no output for this case");
        }
        return response.output();
    }

    private Map<Known, List<Place>> index() {
        Map<Known, List<Place>> index = new HashMap<>();
        for (RunRecord.StoredSuite suite : requireNonNull(run).record().suites()) {
            for (int number : suite.batches()) {
                List<Place> here = List.of(new Place(suite.name(), number));
                for (CaseResult result : rows.get().batch(number).results()) {
                    index.merge(
                            new Known(result.label().id(), result.label().content()),
                            here,
                            (a, b) -> Stream.concat(a.stream(), b.stream()).toList());
                }
            }
        }
        return index;
    }
}
