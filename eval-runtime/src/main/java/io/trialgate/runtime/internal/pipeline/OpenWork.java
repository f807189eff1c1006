package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.Case;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Workload;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.trial.LiveEvidence;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.store.StoredRun;
import java.util.function.Predicate;

/** Counts the calls that open trials will make. */
public final class OpenWork {
    private OpenWork() {}

    /** Of one trial that is still to be run. */
    public static Workload ofTrial(LoadedEval eval, Case testCase, CaseGraders graders) {
        boolean live = eval.target().isLive();
        boolean usesTools = eval.target().model() != null
                && eval.target().model().callsTools()
                && !eval.loadedTools().offered().isEmpty();
        return new Workload(
                1,
                live ? Math.max(1, testCase.script().turns().size()) : 0,
                live && (usesTools || testCase.script().userInstructions() != null),
                graders.judges().isEmpty() ? 0 : 1);
    }

    /** Of what a resume of this run would do. */
    public static Workload ofRun(LoadedEval eval, StoredRun run, Predicate<Evidence> canObserve) {
        TrialPlan plan = new TrialPlan(
                eval, run, run.rows(), canObserve, BaselineSource.NONE, Admission.UNLIMITED, EarlyStopping.BY_GATE);
        return plan.batches().stream()
                .flatMap(batch -> plan.open(batch).byPlace().values().stream())
                .map(trial -> ofResumed(eval, trial))
                .reduce(Workload.NONE, Workload::plus);
    }

    private static Workload ofResumed(LoadedEval eval, PendingTrial trial) {
        Workload whole = ofTrial(eval, trial.testCase(), trial.graders());
        return LiveEvidence.callsTarget(eval.loadedTools(), trial.evidence())
                ? whole
                : new Workload(1, 0, false, whole.judgedTrials());
    }
}
