package io.trialgate.support.grading;

import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Model;

/** What a run offers the graders of one trial, beyond its evidence. */
public interface GradingContext {
    /** Offers no judge and no baseline. */
    GradingContext NONE = new GradingContext() {};

    default Model.Reply ask(Judge judge, Model.Request request) throws Failure, InterruptedException {
        throw Failure.grader("there is no judge here");
    }

    /** What the baseline said to the same case. */
    default Value baselineOutput() throws Failure {
        throw Failure.grader("there is no baseline to compare with; give --baseline RUN");
    }

    /** Is told the name of each grader as its turn begins. */
    default void begins(String grader) {}

    /** Is told of each place in the trial that a grader looks at. */
    default void looked(Pointer at) {}
}
