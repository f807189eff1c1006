package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.Status;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Environment;
import io.trialgate.runtime.internal.call.OutageBreaker;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.PendingTrial;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Lets trials start, takes in those that have ended, and knows when the run must stop. Thread-safe. */
public final class RunControl {
    static final String INTERRUPTED = "it was interrupted";

    private final LoadedEval eval;
    private final TrialPlan plan;
    private final TrialWriter writer;
    private final OutageBreaker outages;
    private final Ownership ownership;
    private final AtomicReference<String> stopped = new AtomicReference<>();

    /** How this process comes to have its trials to itself: as a run's owner, or by a worker's claims. */
    public interface Ownership {
        /** For a worker, which has claimed its attempt in the store, and keeps a critical failure until it is stored. */
        Ownership CLAIMED = new Ownership() {};

        /** False once another process has taken over. */
        default boolean isHeld() {
            return true;
        }

        /** True if a row must say that this trial's attempt has begun, before the target is called. */
        default boolean needsStartRow(PendingTrial trial) {
            return false;
        }
    }

    /** The breaker counts trials that end in an outage. On a worker, all the trials of a job share one. */
    public RunControl(LoadedEval eval, TrialPlan plan, TrialWriter writer, OutageBreaker outages, Ownership ownership) {
        this.eval = eval;
        this.plan = plan;
        this.writer = writer;
        this.outages = outages;
        this.ownership = ownership;
    }

    /** Waits while the store or the cost limit is behind, and says whether this trial is to be run. */
    boolean admit(PendingTrial trial) throws InterruptedException {
        while (writer.isQueueFull() || writer.isFailing()) {
            Thread.sleep(1);
        }
        stopIfTargetIsDown();
        return stopped.get() == null && ownership.isHeld() && plan.admit(trial) && stopped.get() == null;
    }

    LoadedEval eval() {
        return eval;
    }

    Ownership ownership() {
        return ownership;
    }

    public void stopIfTargetIsDown() {
        outages.whyOpen().ifPresent(this::stop);
    }

    public void record(FinishedTrial finished) {
        FinishedTrial stored = writer.add(finished);
        if (stored.trial().status() != Status.ENVIRONMENT_ERROR || leftTheRecording(finished)) {
            outages.recordSuccess();
        } else if (!stored.pending().callContext().resumed()
                && !stored.trial().effort().endUnknown()) {
            // The cause is taken from the record, which withholds what a server may have echoed of a hidden case.
            outages.recordOutage(stored.toRecord().cause());
        }
        plan.record(stored);
    }

    /** True if the trial made a call that a recording had no answer to, which shows that nothing is down. */
    private boolean leftTheRecording(FinishedTrial finished) {
        Environment environment = eval.loadedTools().environment();
        return environment != null
                && !environment.answersEveryCall()
                && finished.evidence().toolCalls().stream()
                        .anyMatch(call -> call.result().isMissing());
    }

    /** Stops the run before its next trial. The first reason stands. */
    void stop(String why) {
        stopped.compareAndSet(
                null,
                Words.shorten(
                        eval.redactor()
                                .clean(eval.canaries().hide(Value.of(why)).text()),
                        FinishedTrial.MAX_FAULT_LENGTH));
    }

    /** Why the run must stop; null if it need not. */
    public @Nullable String stopped() {
        return stopped.get();
    }
}
