package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.Response;
import io.trialgate.ports.Failure;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.Target;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.call.RetryingCaller;
import io.trialgate.runtime.internal.load.LoadedEval;

/** Calls a live target. Thread-safe. */
public interface TargetInvoker {
    /** The target's side of the attempt that has just begun. It keeps the trial's clock, and counts what the target spends. */
    Target.Session open(PendingTrial trial, TrialTimer timer);

    /** Makes an attempt, and makes it again after an outage if that is how this kind of target is retried. */
    Response withRetries(TrialTimer timer, RetryingCaller.Request<Response> attempt)
            throws Failure, InterruptedException;

    /** See {@link Target#endRun}. */
    default void endRun() {}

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
