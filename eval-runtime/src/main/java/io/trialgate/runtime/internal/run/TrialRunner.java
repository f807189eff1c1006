package io.trialgate.runtime.internal.run;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.internal.load.LoadedTarget;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One trial's way: task → target → evidence → grades. Thread-safe. */
final class TrialRunner {
    private final LoadedTarget target;

    TrialRunner(LoadedTarget target) {
        this.target = target;
    }

    /**
     * Runs a trial.
     *
     * @param watch is told of the attempt whose time limit is to be enforced
     * @return null if the time limit settled it meanwhile
     */
    Work.@Nullable Done run(Work work, Consumer<LiveAttempt> watch) throws InterruptedException {
        Response observed = work.evidence().response();
        if (observed != null) {
            // A target that has answered is never asked again: that would be a second roll of the dice.
            Effort effort = work.earlier().effort();
            return grade(
                    work, observed, effort.equals(Effort.NONE) ? target.tariff().effortOf(observed) : effort);
        }
        LiveAttempt attempt = new LiveAttempt(work);
        watch.accept(attempt);
        Response response;
        try {
            response = requireNonNull(
                    requireNonNull(target.live()).run(work.testCase().task(), attempt), "the target returned null");
        } catch (Failure failure) {
            boolean outage = failure.kind() == Failure.Kind.ENVIRONMENT;
            return settle(attempt, outage ? Status.ENVIRONMENT_ERROR : Status.TARGET_ERROR, failure.getMessage());
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (Exception | Error e) {
            // Other JVM languages throw checked exceptions without declaring them.
            return settle(attempt, Status.TARGET_ERROR, e.toString());
        }
        if (!attempt.settle()) {
            return null;
        }
        return attempt.isOverdue()
                ? attempt.timedOut()
                : grade(work, response, attempt.effort(target.tariff().effortOf(response), true));
    }

    private static Work.@Nullable Done settle(LiveAttempt attempt, Status status, String why) {
        if (!attempt.settle()) {
            return null;
        }
        return attempt.isOverdue() ? attempt.timedOut() : attempt.failed(status, why);
    }

    private static Work.Done grade(Work work, Response response, Effort effort) throws InterruptedException {
        Trial trial = work.panel().grade(work.earlier().number(), work.testCase(), response, effort);
        return new Work.Done(work, trial, new Evidence(response, work.evidence().faults()));
    }
}
