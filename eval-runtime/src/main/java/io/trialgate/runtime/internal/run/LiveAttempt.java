package io.trialgate.runtime.internal.run;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Attempt;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** One call of a target, and its clock. It is settled once: by the target's return, or by its time limit. */
final class LiveAttempt implements Attempt {
    private final Work work;
    private final long startNanos = System.nanoTime();
    private final AtomicBoolean settled = new AtomicBoolean();

    LiveAttempt(Work work) {
        this.work = work;
    }

    @Override
    public Duration timeLeft() {
        Duration left = work.suite().timeout().minusNanos(System.nanoTime() - startNanos);
        return left.isNegative() ? Duration.ZERO : left;
    }

    boolean isOverdue() {
        return timeLeft().isZero();
    }

    /** True for the one caller that may record this attempt. */
    boolean settle() {
        return settled.compareAndSet(false, true);
    }

    /** The trial's effort with this attempt, which ended as {@code own} says. */
    Effort effort(Effort own, boolean timed) {
        Effort before = work.earlier().effort();
        int retries = before.retries() + (work.earlier().status() == Status.NOT_RUN ? 0 : 1);
        long latency = timed ? TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos) : Effort.UNTIMED;
        return new Effort(
                latency,
                retries,
                own.timedOut(),
                before.target().plus(own.target()),
                before.tools().plus(own.tools()));
    }

    Work.Done failed(Status status, String why) {
        return ended(status, why, Effort.NONE);
    }

    Work.Done timedOut() {
        return ended(
                Status.TARGET_ERROR,
                "no answer within the time limit of " + Words.time(work.suite().timeout()),
                new Effort(Effort.UNTIMED, 0, true, Spend.NONE, Spend.NONE));
    }

    private Work.Done ended(Status status, String why, Effort own) {
        Trial trial = work.panel().ungraded(work.earlier().number(), status, effort(own, own.timedOut()));
        List<String> faults = Stream.concat(work.evidence().faults().stream(), Stream.of(Words.shorten(why, 2000)))
                .toList();
        return new Work.Done(work, trial, new Evidence(null, faults));
    }
}
