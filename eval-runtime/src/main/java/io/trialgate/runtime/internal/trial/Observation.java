package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.Violation;
import io.trialgate.ports.FinalState;
import java.util.List;
import java.util.Map;

/**
 * All that {@link TrialGrader} needs of a trial. Closing it removes the trial's environment.
 *
 * @param cause the trial's status if the evidence has no response: an error, or {@code not_run}
 * @param state the environment as the target left it
 * @param earlierStates the environment after each earlier turn that has graders, by the turn's place from 0
 */
public record Observation(
        Evidence evidence,
        Status cause,
        List<Violation> violations,
        Effort effort,
        FinalState state,
        Map<Integer, FinalState> earlierStates,
        EarlierGrades earlierGrades,
        Runnable cleanUp)
        implements AutoCloseable {
    /** Evidence that comes with no environment and no earlier grades. */
    public static Observation of(Evidence evidence, Status cause, List<Violation> violations, Effort effort) {
        return new Observation(
                evidence, cause, violations, effort, FinalState.NONE, Map.of(), EarlierGrades.NONE, () -> {});
    }

    /** A response alone. */
    public static Observation of(Response response) {
        return of(Evidence.of(response), Status.NOT_RUN, List.of(), Effort.NONE);
    }

    FinalState stateAfter(int turn) {
        return earlierStates.getOrDefault(turn, state);
    }

    @Override
    public void close() {
        cleanUp.run();
    }
}
