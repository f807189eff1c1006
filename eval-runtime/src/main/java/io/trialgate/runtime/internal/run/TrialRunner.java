package io.trialgate.runtime.internal.run;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.internal.load.Tariff;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One trial's way: task → target → evidence → grades. Thread-safe. */
final class TrialRunner {
    private final Tariff tariff;
    private final Asker asker;
    private final Consumer<String> stopRun;

    TrialRunner(Tariff tariff, Asker asker, Consumer<String> stopRun) {
        this.tariff = tariff;
        this.asker = asker;
        this.stopRun = stopRun;
    }

    /**
     * Runs a trial.
     *
     * @param watch is told of the attempt whose deadlines are to be enforced
     * @return null if the attempt was abandoned meanwhile
     */
    Work.@Nullable Done run(Work work, Consumer<LiveAttempt> watch) throws InterruptedException {
        Response observed = work.evidence().response();
        if (observed != null) {
            // A target that has answered is never asked again: that would be a second roll of the dice.
            Effort effort = work.earlier().effort();
            return grade(
                    work, observed, work.evidence(), effort.equals(Effort.NONE) ? tariff.effortOf(observed) : effort);
        }
        LiveAttempt attempt = new LiveAttempt(work);
        watch.accept(attempt);
        Asker.Answer answer;
        try {
            answer = asker.ask(work, attempt);
        } catch (Failure failure) {
            return failed(attempt, failure);
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (Exception | Error e) {
            // Other JVM languages throw checked exceptions without declaring them.
            return failed(attempt, Failure.target(e.toString()));
        }
        if (!attempt.settle()) {
            return null;
        }
        Effort effort = tariff.effortOf(answer.response());
        if (attempt.timeLeft().isZero()) {
            return attempt.timedOut();
        } else if (answer.empty()) {
            return attempt.failed(
                    Status.TARGET_ERROR,
                    "the reply was cut off, by a token limit or a content filter, before any answer",
                    effort,
                    answer.notes());
        }
        return grade(
                work,
                answer.response(),
                new Evidence(answer.response(), attempt.faults(), answer.notes()),
                attempt.effort(effort, true));
    }

    private Work.@Nullable Done failed(LiveAttempt attempt, Failure failure) {
        if (!attempt.settle()) {
            return null;
        }
        Failure.Kind kind = failure.kind();
        if (kind == Failure.Kind.FATAL) {
            stopRun.accept(failure.getMessage());
        } else if (!kind.isOutage() && attempt.timeLeft().isZero()) {
            return attempt.timedOut();
        }
        return attempt.failed(
                kind.isOutage() ? Status.ENVIRONMENT_ERROR : Status.TARGET_ERROR,
                failure.getMessage(),
                kind == Failure.Kind.TIMEOUT ? Effort.TIMED_OUT : Effort.NONE,
                Value.MISSING);
    }

    private static Work.Done grade(Work work, Response response, Evidence evidence, Effort effort)
            throws InterruptedException {
        Trial trial = work.panel().grade(work.earlier().number(), work.testCase(), response, effort);
        return new Work.Done(
                work,
                trial.withGrades(each -> each.grade()
                        .withSpend(earlierSpend(work, each.grader())
                                .plus(each.grade().spend()))),
                evidence);
    }

    /** What a grader spent on this trial in earlier sittings stays spent. */
    private static Spend earlierSpend(Work work, String grader) {
        Spend spend = Spend.NONE;
        for (NamedGrade earlier : work.earlier().grades()) {
            spend = earlier.grader().equals(grader) ? earlier.grade().spend() : spend;
        }
        return spend;
    }
}
