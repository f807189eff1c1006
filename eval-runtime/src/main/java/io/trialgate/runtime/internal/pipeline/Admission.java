package io.trialgate.runtime.internal.pipeline;

import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.PendingTrial;
import java.util.Optional;

/** The limits that say when a run's next trial may start, if at all. Thread-safe. */
public interface Admission {
    Admission UNLIMITED = trial -> true;

    /** Waits until this trial may start, and returns false if it is to be left out. */
    boolean admit(PendingTrial trial) throws InterruptedException;

    /** Takes in a trial that was admitted and has ended. */
    default void charge(FinishedTrial finished) {}

    /** Ends the run's part in limits that it shares, and frees what its abandoned trials held. */
    default void leave() {}

    /** What the user should hear, if the cost limit left trials out. */
    default Optional<String> costLimitWarning() {
        return Optional.empty();
    }
}
