package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.gate.NeededCases;
import io.trialgate.domain.gate.QuickGate;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.records.Forecasts;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.QuickSampling;
import io.trialgate.store.StoredRun;
import java.util.List;

/** What stops a quick run. The defaults are those of a run that its own gate stops. */
public interface EarlyStopping {
    EarlyStopping BY_GATE = new EarlyStopping() {};

    /** How the next segment draws its cases. A resumed run keeps its order, since a new one would be another chance of a wrong verdict. */
    default QuickSampling beginDraw(RunSetup setup, StoredRun run, long seed) {
        QuickGate.demandsOnEveryCase(Totals.gateOf(run))
                .forEach(setup.settings().listener()::warned);
        return run.quickSampling()
                .map(earlier -> new QuickSampling(earlier.seed(), earlier.forecastRun(), false))
                .orElseGet(() -> new QuickSampling(
                        seed,
                        setup.settings().baseline().name() != null
                                ? null
                                : Forecasts.newestRun(
                                                setup.runStore(), setup.eval().name())
                                        .orElse(null),
                        false));
    }

    /** The batches whose cases are drawn together, for each round after that of the critical cases. */
    default List<List<TrialPlan.Batch>> rounds(TrialPlan plan) {
        return plan.stages().stream().map(plan::batchesOf).toList();
    }

    /** Reads the run as it stands, to follow it from there. */
    default NeededCases follow(StoredRun run, QuickSampling draw, BaselineSource baseline) {
        return Totals.of(run, baseline, null).quickGate(run, draw);
    }
}
