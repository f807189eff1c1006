package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.Response;
import io.trialgate.ports.Failure;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.Target;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.call.RetryingCaller;
import io.trialgate.runtime.internal.load.LoadedEval;

/** Gets a live target's response to one trial's task. Thread-safe. */
public interface TargetInvoker {
    Response invoke(PendingTrial trial, TrialTimer attempt) throws Failure, InterruptedException;

    /**
     * The invoker for an eval's live target.
     *
     * @param caller for a target that is no model
     * @throws InvalidInputException if the target cannot be kept from the hidden files
     */
    static TargetInvoker of(LoadedEval eval, HiddenFiles hidden, ModelCalls models, RetryingCaller caller) {
        Target callable = eval.target().callable();
        return callable == null
                ? new ModelLoop(eval, models)
                : new CallableTarget(eval, callable.forRun(hidden), caller);
    }
}
