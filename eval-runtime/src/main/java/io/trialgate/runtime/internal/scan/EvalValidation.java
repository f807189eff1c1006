package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Problems;
import io.trialgate.ports.Target;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.pipeline.ReportedIdentity;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.pipeline.SuiteSelection;
import java.util.List;

/** What can be learnt of an eval without running it. Nothing is stored. */
public final class EvalValidation {
    private EvalValidation() {}

    /** Adds the problems of an eval's cases and rules to those already found, and throws them all. */
    public static void refuse(LoadedEval eval, Problems problems) {
        problems.addAll(eval.lacks());
        var unused = scanWithoutTarget(eval, problems, RunSettings.QUIET);
    }

    /** The target's part of the manifest as it would be now. Only recorded outputs need the cases to be read. */
    public static Value describeTarget(LoadedEval eval) {
        if (eval.target().recording() != null) {
            return scanWithoutTarget(eval, new Problems(), RunSettings.QUIET).target();
        }
        Target callable = eval.target().callable();
        if (callable != null && callable.statesIdentity()) {
            Problems.refuse(eval.target().lacks());
        }
        return ManifestParts.target(eval, ReportedIdentity.ask(eval));
    }

    /** Checks every case and rule, and stores nothing. The manifest lacks what a live target would say of itself. */
    public static Manifest scanWithoutTarget(LoadedEval eval, Problems problems, RunSettings settings) {
        List<SuitePlan> plans = SuiteSelection.EVERYTHING.plan(eval, problems);
        return eval.loadedTools()
                .withEnvironment(() -> CaseScan.of(
                        new CaseScan.Setup(
                                eval,
                                plans,
                                new EvalTrials(eval, () -> Value.MISSING),
                                InitialRowSink.DISCARDED,
                                problems),
                        settings))
                .manifest();
    }
}
