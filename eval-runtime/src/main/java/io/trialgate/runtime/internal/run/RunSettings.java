package io.trialgate.runtime.internal.run;

import io.trialgate.domain.TrialRecord;
import io.trialgate.ports.RunListener;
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
}
