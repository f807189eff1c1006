package io.trialgate.support.grading;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Spend;
import io.trialgate.ports.Failure;
import java.time.Duration;

/**
 * What a trial took, as far as a grader may rely on it.
 *
 * @param cached true if any of the target's replies came from the cache, so that the figures are those of another run
 */
public record TrialMeasurements(Effort effort, boolean cached) {
    /** For a response that is graded outside a trial. */
    public static final TrialMeasurements UNKNOWN = new TrialMeasurements(Effort.UNKNOWN, false);

    Duration latency() throws Failure {
        requireFresh("time");
        if (effort.latencyMillis() == Effort.UNTIMED) {
            throw Failure.grader("the trial was not timed; a recorded output needs 'latency_ms'");
        }
        return Duration.ofMillis(effort.latencyMillis());
    }

    Spend spend() throws Failure {
        requireFresh("cost");
        return (effort.target().replies() == 0 ? Spend.UNKNOWN : effort.target()).plus(effort.tools());
    }

    private void requireFresh(String figure) throws Failure {
        if (cached) {
            throw Failure.grader("a reply came from the cache, so its " + figure
                    + " was not measured in this run; run without --cache");
        }
    }
}
