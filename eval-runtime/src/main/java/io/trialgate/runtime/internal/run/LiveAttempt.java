package io.trialgate.runtime.internal.run;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Attempt;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A target's go at one trial, and its clock, which runs only while a request is under way. It is settled once: by the
 * thread that made it, by its time limit, or by the end of the sitting.
 */
final class LiveAttempt implements Attempt {
    private final Work work;
    private final Thread thread = Thread.currentThread();
    private final List<String> faults = new ArrayList<>();
    private @Nullable Runnable releaseSlot;
    private @Nullable Duration requestTimeout;
    private long beganNanos;
    private long usedNanos;
    private int retries;
    private boolean cutShort;
    private boolean settled;

    LiveAttempt(Work work) {
        this.work = work;
        faults.addAll(work.evidence().faults());
    }

    @Override
    public synchronized Duration timeLeft() {
        Duration left = work.suite().timeout().minusNanos(elapsedNanos());
        return left.isNegative() ? Duration.ZERO : left;
    }

    /** Starts a request; {@code releaseSlot} is run if the attempt is abandoned before {@link #end}. */
    synchronized void begin(@Nullable Duration requestTimeout, Runnable releaseSlot) throws InterruptedException {
        if (settled) {
            releaseSlot.run();
            throw new InterruptedException();
        }
        this.requestTimeout = requestTimeout;
        this.releaseSlot = releaseSlot;
        cutShort = false;
        beganNanos = System.nanoTime();
    }

    /** Ends a request, and returns whether its slot is still to be released. */
    synchronized boolean end() {
        boolean holdsSlot = releaseSlot != null;
        usedNanos = elapsedNanos();
        releaseSlot = null;
        if (!settled) {
            // Neither the request's deadline nor a flag that the target left set may reach the graders.
            Thread.interrupted();
        }
        return holdsSlot;
    }

    /** Whether the current request was interrupted for its own timeout. */
    synchronized boolean wasCutShort() {
        return cutShort;
    }

    /** A request that failed through no fault of the target's does not count against its time. */
    synchronized void retrying(String fault) {
        faults.add(fault);
        retries++;
        usedNanos = 0;
    }

    /** For a reply from the cache, whose time is what it first took. */
    synchronized void took(long millis) {
        usedNanos = TimeUnit.MILLISECONDS.toNanos(millis);
    }

    synchronized long latencyMillis() {
        return TimeUnit.NANOSECONDS.toMillis(elapsedNanos());
    }

    /** Interrupts a request that is past its timeout. Returns true, having abandoned it, if the trial is past its own. */
    synchronized boolean enforceDeadlines() {
        if (releaseSlot == null || settled) {
            return false;
        }
        if (!cutShort && requestTimeout != null && requestTimeout.compareTo(work.suite().timeout()) <= 0) {
            if (System.nanoTime() - beganNanos >= requestTimeout.toNanos()) {
                cutShort = true;
                thread.interrupt();
            }
            return false;
        }
        return timeLeft().isZero() && abandon();
    }

    /** Settles it from outside and interrupts its thread. Returns false if it was settled already. */
    synchronized boolean abandon() {
        if (!settle()) {
            return false;
        }
        usedNanos = elapsedNanos();
        if (releaseSlot != null) {
            releaseSlot.run();
            releaseSlot = null;
        }
        thread.interrupt();
        return true;
    }

    /** True for the one caller that may record this attempt. */
    synchronized boolean settle() {
        boolean first = !settled;
        settled = true;
        return first;
    }

    synchronized boolean isSettled() {
        return settled;
    }

    synchronized List<String> faults() {
        return List.copyOf(faults);
    }

    /** The trial's effort: what its earlier attempts took, and {@code own}. */
    synchronized Effort effort(Effort own, boolean timed) {
        Effort before = work.earlier().effort();
        int restarts = before.retries() + retries + (work.earlier().status() == Status.NOT_RUN ? 0 : 1);
        return new Effort(timed ? latencyMillis() : Effort.UNTIMED, restarts, own.timedOut(), before.target().plus(own.target()),
                before.tools().plus(own.tools()));
    }

    Work.Done timedOut() {
        return failed(Status.TARGET_ERROR, "no answer within the time limit of " + Words.time(work.suite().timeout()), Effort.TIMED_OUT, Value.MISSING);
    }

    synchronized Work.Done failed(Status status, String why, Effort own, Value notes) {
        faults.add(why);
        // An outage says nothing about how fast the target is, and a crash would flatter it.
        boolean timed = status == Status.TARGET_ERROR && own.timedOut();
        Trial trial = work.panel().ungraded(work.earlier().number(), status, effort(own, timed));
        return new Work.Done(work, trial, new Evidence(null, faults, notes));
    }

    private long elapsedNanos() {
        return usedNanos + (releaseSlot == null ? 0 : System.nanoTime() - beganNanos);
    }
}
