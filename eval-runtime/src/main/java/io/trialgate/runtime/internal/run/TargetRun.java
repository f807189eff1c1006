package io.trialgate.runtime.internal.run;

import io.trialgate.domain.Exposure;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.pipeline.ReportedIdentity;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.pipeline.RunSetup;
import io.trialgate.runtime.internal.pipeline.TrialScheduler;
import io.trialgate.runtime.internal.scan.EvalTrials;
import io.trialgate.store.HoldoutSketch;
import io.trialgate.store.RunRecord;
import java.util.List;
import java.util.Map;

/** A run of the eval's own target, live or recorded. */
final class TargetRun extends EvalTrials implements RunKind {
    private final LoadedEval eval;

    TargetRun(LoadedEval eval) {
        super(eval, () -> ReportedIdentity.ask(eval));
        this.eval = eval;
    }

    @Override
    public void check(RunSettings settings, Problems problems) {
        settings.scheduler().check(eval, problems);
        settings.check(eval, eval.target().model() != null, problems);
    }

    @Override
    public boolean isRecognisable() {
        return eval.target().recognisable();
    }

    @Override
    public TrialScheduler.Segment prepare(RunSetup setup, List<SuitePlan> plans) {
        return setup.settings().scheduler().prepare(setup, plans);
    }

    @Override
    public RunRecord recordExposures(RunSetup setup, RunRecord record, Map<String, HoldoutSketch> holdouts) {
        return setup.exposureRecorder(Exposure.Kind.RUN).begin(setup.runStore().exposures(), record, holdouts);
    }
}
