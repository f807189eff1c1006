package io.trialgate.runtime.internal.records;

import io.trialgate.domain.internal.results.Baseline;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.store.QuickSampling;
import io.trialgate.store.RunResult;
import io.trialgate.store.RunStore;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Finds an earlier run whose scores forecast those of a quick run that has no baseline. Any run will do: a poor forecast
 * costs a few cases more, and never adds to the risk.
 */
public final class Forecasts {
    private static final int MAX_RUNS_SEARCHED = 200;

    private Forecasts() {}

    /** The id of the eval's newest run that ran to its end. */
    public static Optional<String> newestRun(RunStore runStore, String eval) {
        return unlessDamaged(() -> runStore.runs(id -> true)
                .limit(MAX_RUNS_SEARCHED)
                .filter(run ->
                        !run.record().isTry() && run.record().manifest().eval().equals(eval))
                .filter(run -> run.result().filter(RunResult::ranToTheEnd).isPresent())
                .map(run -> run.record().id())
                .findFirst());
    }

    /** Empty if the draw names no run, or that is gone. */
    static Optional<Baseline> scoresOf(RunStore runStore, QuickSampling draw) {
        return unlessDamaged(() ->
                Optional.ofNullable(draw.forecastRun()).flatMap(runStore::open).map(Totals::scores));
    }

    /** Nobody named the run, so its damage must not stop this one. An audit reports it. */
    private static <T> Optional<T> unlessDamaged(Supplier<Optional<T>> read) {
        try {
            return read.get();
        } catch (InvalidInputException damage) {
            return Optional.empty();
        }
    }
}
