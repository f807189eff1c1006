package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.Evidence;
import java.util.Optional;

/** Obtains a trial's evidence: from the target, or from what was recorded or stored. Thread-safe. */
public interface EvidenceSource {
    /** True if it has something to give for a trial that has this evidence so far. */
    boolean canObserve(Evidence soFar);

    /** True if observing such a trial would call the target, which may then act a second time. */
    boolean callsTarget(Evidence soFar);

    /** Returns empty if the attempt was abandoned meanwhile, by its time limit or by the end of the run. */
    Optional<Observation> observe(PendingTrial trial, TrialMonitor monitor) throws InterruptedException;

    /** Ends what it keeps between trials, such as a target's processes. */
    default void endRun() {}
}
