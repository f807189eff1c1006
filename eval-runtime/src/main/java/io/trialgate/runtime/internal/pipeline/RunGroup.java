package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.Workload;
import io.trialgate.runtime.internal.call.RateLimiters;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.StoredRun;
import java.math.BigDecimal;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The runs that start together and share their limits, as one of them sees them. The defaults are those of a run on its own. */
public interface RunGroup {
    RunGroup ALONE = new RunGroup() {};

    /**
     * Is told that the run is valid, before anything of it is stored or called, and returns once all the others are.
     *
     * @throws CancellationException if another was refused
     */
    default void awaitAllValid(Supplier<Workload> workload) {}

    /** True if the runs are the variants of a comparison. */
    default boolean isComparison() {
        return false;
    }

    /** The limits on the run's trials. {@code maxCost} is null for no limit. */
    default Admission admission(StoredRun run, @Nullable BigDecimal maxCost) {
        return maxCost == null ? Admission.UNLIMITED : new Budget(maxCost, Totals.cost(run, null)).open();
    }

    /** What stops the run, if it is quick. */
    default EarlyStopping earlyStopping() {
        return EarlyStopping.BY_GATE;
    }

    /** What keeps the run's requests to their number a minute. */
    default RateLimiters pacing() {
        return new RateLimiters();
    }
}
