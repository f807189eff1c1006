package io.trialgate.runtime.internal.pipeline;

import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.GateSegment;
import io.trialgate.store.RunStore;
import java.io.UncheckedIOException;

/** Decides a run again after a stalled process has stored a critical failure in it, so that its build's record has the failure. */
public final class LateFailures {
    private LateFailures() {}

    /** Does nothing if the run has no critical failure. */
    public static void decideAgain(RunSetup setup, String id, BaselineSource baseline) {
        RunStore runStore = setup.runStore();
        try {
            GateSegment segment = new GateSegment(
                    runStore.require(id), runStore.chain(), setup.clock().instant());
            Totals totals = Totals.of(segment.run(), baseline, null);
            if (totals.decide(segment.run()).criticalFailures() > 0) {
                new RunFinisher(setup.clock()).decideAgain(segment, totals);
            }
        } catch (UncheckedIOException | InvalidInputException e) {
            // The row is stored, and whoever reads the run sees by the seal that it came late, and counts it.
        }
    }
}
