package io.trialgate.support.grading;

import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Model;

/** What a run offers the graders of one trial, beyond its evidence. */
public interface GradingContext {
    /** Outside a run. */
    GradingContext NONE = new GradingContext() {};

    default Model.Reply ask(Judge judge, Model.Request request) throws Failure, InterruptedException {
        return judge.complete(request);
    }

    /** What the baseline said to the same case. */
    default Value baselineOutput() throws Failure {
        throw Failure.grader("there is no baseline to compare with; give --baseline RUN");
    }

    /** Is told of each place in the trial that a grader looks at. */
    default void looked(Pointer at) {}
}
