package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Location;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.records.ApprovedManifest;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.trial.TrialContext;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How one run is to go. None of it changes the manifest.
 *
 * @param label null for none
 * @param quickSeed empty unless the run may stop once its decision is settled
 * @param maxCost null for no limit
 * @param executor null if the run starts its own threads
 * @param onTrial empty if nobody wants to hear of each trial, which then need not be read back
 */
public record RunSettings(
        @Nullable String label,
        Optional<ApprovedManifest> approved,
        SuiteSelection selection,
        OptionalLong quickSeed,
        int concurrency,
        BaselineSource baseline,
        boolean cache,
        @Nullable BigDecimal maxCost,
        @Nullable Executor executor,
        TrialContext context,
        TrialScheduler scheduler,
        RunGroup group,
        BooleanSupplier cancelled,
        RunListener listener,
        Optional<Consumer<TrialRecord>> onTrial) {
    public static final RunSettings QUIET = quiet(1, false, () -> false);

    /** Settings with no baseline or cost limit, and nobody listening. */
    public static RunSettings quiet(int concurrency, boolean cache, BooleanSupplier cancelled) {
        return new RunSettings(
                null,
                Optional.empty(),
                SuiteSelection.EVERYTHING,
                OptionalLong.empty(),
                concurrency,
                BaselineSource.NONE,
                cache,
                null,
                null,
                TrialContext.NONE,
                LocalRun.SCHEDULER,
                RunGroup.ALONE,
                cancelled,
                new RunListener() {},
                Optional.empty());
    }

    RunSettings withBaseline(BaselineSource other) {
        return new RunSettings(
                label,
                approved,
                selection,
                quickSeed,
                concurrency,
                other,
                cache,
                maxCost,
                executor,
                context,
                scheduler,
                group,
                cancelled,
                listener,
                onTrial);
    }

    /** Reports a cost limit that could not be kept, and a cache that would do nothing. */
    public void check(LoadedEval eval, boolean callsTargetModel, Problems problems) {
        if (maxCost != null && callsTargetModel && eval.target().pricing().price() == null) {
            problems.add(
                    Location.NONE,
                    "a cost limit needs the model's price; give the target 'price: {input: …, output: …}', for a million tokens");
        }
        if (maxCost != null && !eval.judges().arePriced()) {
            problems.add(
                    Location.NONE,
                    "a cost limit needs the judge's price; give the judge 'price: {input: …, output: …}', for a million tokens");
        }
        if (maxCost != null && !eval.judges().areEmbeddingsPriced()) {
            problems.add(
                    Location.NONE,
                    "a cost limit needs the embedding model's price; give it 'price: {input: …}', for a million tokens");
        }
        if (cache && !callsTargetModel && !eval.judges().any() && eval.user() == null) {
            problems.warn(Location.NONE, "only a model's replies are cached, and this target is not a model");
        }
    }
}
