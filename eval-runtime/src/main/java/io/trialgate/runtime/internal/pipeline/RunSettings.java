package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Location;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.records.BaselineSource;
import java.math.BigDecimal;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How one run is to go. None of it changes the manifest.
 *
 * @param executor null if the run starts its own threads
 * @param fleet null if trials run in this process
 * @param onTrial null if nobody wants to hear of each trial
 */
public record RunSettings(
        SuiteSelection selection,
        int concurrency,
        @Nullable BaselineSource baseline,
        boolean cache,
        @Nullable BigDecimal maxCost,
        @Nullable Executor executor,
        @Nullable TrialExecutor fleet,
        BooleanSupplier cancelled,
        RunListener listener,
        @Nullable Consumer<TrialRecord> onTrial) {

    public RunSettings withBaseline(@Nullable BaselineSource other) {
        return new RunSettings(
                selection, concurrency, other, cache, maxCost, executor, fleet, cancelled, listener, onTrial);
    }

    public static final RunSettings QUIET = alone(() -> false);

    /** One trial at a time, with nobody listening. */
    public static RunSettings alone(BooleanSupplier cancelled) {
        return new RunSettings(
                SuiteSelection.EVERYTHING, 1, null, false, null, null, null, cancelled, new RunListener() {}, null);
    }

    /** What keeps this eval from being run so. A regrade needs nothing of the target. */
    public Problems check(LoadedEval eval, boolean regrade) {
        Problems problems = new Problems();
        if (fleet == null) {
            problems.addAll(regrade ? eval.judges().lacks() : eval.lacks());
        } else if (regrade) {
            problems.add(Location.NONE, "a regrade is done here, and not by workers; leave out --executor");
        } else {
            eval.suites().stream()
                    .filter(suite -> !suite.keepsText())
                    .forEach(suite -> problems.add(
                            suite.location(),
                            "workers read cases from the store, and suite '" + suite.name() + "' keeps only grades"));
        }
        boolean isModel = !regrade && eval.target().model() != null;
        if (maxCost != null && isModel && eval.target().pricing().price() == null) {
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
