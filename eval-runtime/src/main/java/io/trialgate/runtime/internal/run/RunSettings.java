package io.trialgate.runtime.internal.run;

import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Location;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.load.LoadedEval;
import java.math.BigDecimal;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How one run is to go. None of it changes the manifest.
 *
 * @param executor null if the run starts its own threads
 * @param onTrial null if nobody wants to hear of each trial
 */
public record RunSettings(
        Selection selection,
        int concurrency,
        @Nullable BaselineSource baseline,
        boolean cache,
        @Nullable BigDecimal maxCost,
        @Nullable Executor executor,
        BooleanSupplier cancelled,
        RunListener listener,
        @Nullable Consumer<TrialRecord> onTrial) {

    RunSettings withBaseline(@Nullable BaselineSource other) {
        return new RunSettings(selection, concurrency, other, cache, maxCost, executor, cancelled, listener, onTrial);
    }

    static final RunSettings QUIET =
            new RunSettings(Selection.EVERYTHING, 1, null, false, null, null, () -> false, new RunListener() {}, null);

    /** What keeps this eval from being run so. A regrade needs nothing of the target. */
    Problems check(LoadedEval eval, boolean regrade) {
        Problems problems = new Problems();
        problems.addAll(regrade ? eval.judges().lacks() : eval.lacks());
        boolean isModel = !regrade && eval.target().model() != null;
        if (maxCost != null && isModel && eval.target().tariff().price() == null) {
            problems.add(
                    Location.NONE,
                    "a cost limit needs the model's price; give the target 'price: {input: …, output: …}', for a million tokens");
        }
        if (maxCost != null && !eval.judges().arePriced()) {
            problems.add(
                    Location.NONE,
                    "a cost limit needs the judge's price; give the judge 'price: {input: …, output: …}', for a million tokens");
        }
        if (cache && !isModel && !eval.judges().any()) {
            problems.warn(Location.NONE, "only a model's replies are cached, and this target is not a model");
        }
        return problems;
    }
}
