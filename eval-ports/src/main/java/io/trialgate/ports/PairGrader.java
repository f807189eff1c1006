package io.trialgate.ports;

import io.trialgate.domain.value.Value;

/** A grader that sets two outputs side by side, and so can be tested for a liking for either place. */
public interface PairGrader extends Grader {
    /** Which of two outputs is better, by where it was shown. */
    enum Slot {
        FIRST,
        SECOND,
        TIE
    }

    /** Asks once, in this order. */
    Slot compare(TrialView trial, Value first, Value second) throws Failure, InterruptedException;
}
