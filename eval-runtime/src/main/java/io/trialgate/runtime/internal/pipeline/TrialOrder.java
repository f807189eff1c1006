package io.trialgate.runtime.internal.pipeline;

import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.PendingTrial;
import java.util.Iterator;

/** The order in which a {@link TrialPlan} hands its open trials to threads, and which of them it leaves out. */
interface TrialOrder {
    int rounds();

    /** The trials of a round, from 0, once those of the round before have ended. The iterator is for one thread at a time. */
    Iterator<PendingTrial> trialsOf(int round, RunListener listener);

    /** Hears of a trial that has ended, on any thread. */
    default void record(FinishedTrial finished) {}

    /** How many trials it has found to need no work. */
    long skippedCount();
}
