package io.trialgate.runtime.internal.trial;

import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.internal.call.RequestTimer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The clock of one live trial, which runs only while a request or a tool call is under way. The trial is settled once:
 * by its own thread, by its time limit, or when the run stops. Only whoever settles it may record its result.
 */
public final class TrialTimer implements RequestTimer {
    private static final Duration TIME_TO_REPORT_CALLS = Duration.ofMillis(250);

    private final Duration timeLimit;
    private final EvidenceCollector collector;
    private final Runnable onInterrupt;
    private final boolean worldNeedsThread;
    private final Thread thread = Thread.currentThread();

    private @Nullable Runnable releaseSlot;
    private @Nullable Duration requestTimeout;
    private long beganNanos;
    private long usedNanos;
    private @Nullable Long pausedNanos;
    private long startUpNanos;
    private Supplier<String> timeoutExplanation = () -> "";
    private long usedBeforeRequest;
    private boolean cutShort;
    private boolean settled;
    private @Nullable String outage;
    private volatile CountDownLatch modelCall = new CountDownLatch(0);

    /**
     * Makes the clock of a trial on the current thread.
     *
     * @param onInterrupt hears of an interrupt that a request left set, and that no deadline caused
     * @param worldNeedsThread true if another thread would see another state, as outside the trial's transaction
     */
    TrialTimer(Duration timeLimit, EvidenceCollector collector, Runnable onInterrupt, boolean worldNeedsThread) {
        this.onInterrupt = onInterrupt;
        this.worldNeedsThread = worldNeedsThread;
        this.timeLimit = timeLimit;
        this.collector = collector;
    }

    public EvidenceCollector collector() {
        return collector;
    }

    synchronized Duration timeLeft() {
        Duration left = timeLimit.minusNanos(elapsedNanos());
        return left.isNegative() ? Duration.ZERO : left;
    }

    @Override
    public synchronized void begin(@Nullable Duration requestTimeout, Runnable releaseSlot)
            throws InterruptedException {
        if (settled) {
            releaseSlot.run();
            throw new InterruptedException();
        }
        this.requestTimeout = requestTimeout;
        this.releaseSlot = releaseSlot;
        cutShort = false;
        usedBeforeRequest = usedNanos;
        pausedNanos = null;
        beganNanos = System.nanoTime();
    }

    /** Stops the clock or starts it again, for a wait that is not the target's doing. */
    public synchronized void setPaused(boolean paused) {
        beganNanos += System.nanoTime() - now();
        pausedNanos = paused ? System.nanoTime() : null;
    }

    private long now() {
        return pausedNanos == null ? System.nanoTime() : pausedNanos;
    }

    @Override
    public boolean end() {
        boolean holdsSlot;
        boolean interrupted;
        synchronized (this) {
            holdsSlot = releaseSlot != null;
            usedNanos = elapsedNanos();
            releaseSlot = null;
            // Neither the request's deadline nor a flag that the target left set may reach the graders.
            interrupted = !settled && Thread.interrupted() && !cutShort;
        }
        if (interrupted) {
            onInterrupt.run();
        }
        return holdsSlot;
    }

    @Override
    public synchronized boolean requestTimedOut() {
        return cutShort;
    }

    /** A request that failed through no fault of the target's does not count against its time. */
    @Override
    public void retrying(String fault) {
        synchronized (this) {
            usedNanos = usedBeforeRequest;
            startUpNanos = 0;
        }
        collector.retrying(fault);
    }

    @Override
    public void replyFailedAfter(List<ToolCall> calls) {
        collector.checkCallsOfFailedReply(calls);
    }

    /** Notes that the target's model is being asked, until the returned action is run. */
    Runnable beginModelCall() {
        modelCall = new CountDownLatch(1);
        return modelCall::countDown;
    }

    /** Sets the clock back for a new attempt. */
    synchronized void restart() {
        usedNanos = 0;
    }

    /** For a reply from the cache, whose time is what it first took. */
    synchronized void addElapsed(long millis) {
        usedNanos += TimeUnit.MILLISECONDS.toNanos(millis);
    }

    synchronized void setStartUp(Duration time) {
        startUpNanos = time.toNanos();
    }

    synchronized void explainTimeout(Supplier<String> explanation) {
        timeoutExplanation = () -> ": " + explanation.get();
    }

    private synchronized String timeoutExplanation() {
        return timeoutExplanation.get();
    }

    /** The target's time so far in this attempt. */
    synchronized Duration elapsed() {
        return Duration.ofNanos(elapsedNanos());
    }

    synchronized long latencyMillis() {
        return TimeUnit.NANOSECONDS.toMillis(Math.max(0, elapsedNanos() - startUpNanos));
    }

    /** Interrupts a request that is past its timeout. Returns true, having abandoned it, if the trial is past its own. */
    public synchronized boolean enforceDeadlines() {
        if (releaseSlot == null || settled) {
            return false;
        }
        if (!cutShort
                && requestTimeout != null
                && requestTimeout.plusNanos(usedNanos).compareTo(timeLimit) <= 0) {
            if (now() - beganNanos >= requestTimeout.toNanos()) {
                cutShort = true;
                thread.interrupt();
            }
            return false;
        }
        return timeLeft().isZero() && abandon();
    }

    /** Settles it from outside and interrupts its thread. Returns false if it was settled already. */
    public synchronized boolean abandon() {
        if (!tryComplete()) {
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
    synchronized boolean tryComplete() {
        if (settled) {
            return false;
        }
        settled = true;
        // Noted now, since the interrupt that may follow can break an environment that was sound.
        outage = cutShort
                ? "no complete reply within the request_timeout"
                : collector
                        .failure()
                        .or(() -> collector.dispatcher().flatMap(ToolDispatcher::outage))
                        .filter(failure -> failure.kind().isOutage())
                        .map(Failure::getMessage)
                        .orElse(null);
        return true;
    }

    @Override
    public synchronized boolean isCompleted() {
        return settled;
    }

    /** The observation of a settled attempt that ran out of time: the target's failure, unless an outage held it up. */
    public Observation timedOut() {
        endAttempt();
        String cause = outage();
        return cause != null
                ? collector.failed(Status.ENVIRONMENT_ERROR, cause, Effort.UNTIMED, true)
                : collector.failed(
                        Status.TARGET_ERROR,
                        "no answer within the time limit of " + Words.time(timeLimit) + timeoutExplanation(),
                        latencyMillis(),
                        true);
    }

    /** The observation of an attempt that was cut off when the run stopped: none, unless it had broken an invariant or cost money. */
    public Optional<Observation> interrupted() {
        endAttempt();
        return collector.hasViolationOrCost()
                ? Optional.of(collector.failed(Status.NOT_RUN, "it was interrupted", Effort.UNTIMED, false))
                : Optional.empty();
    }

    private void endAttempt() {
        // A stream that was just interrupted may have named a forbidden call, which only its own thread can report.
        var unused = Uninterruptibles.awaitUninterruptibly(modelCall, TIME_TO_REPORT_CALLS);
        if (worldNeedsThread && !Thread.currentThread().equals(thread)) {
            collector.dispatcher().ifPresent(ToolDispatcher::endWithoutReadingChanges);
        } else {
            collector.endAttempt(Duration.ZERO);
        }
    }

    private synchronized @Nullable String outage() {
        return outage;
    }

    private long elapsedNanos() {
        return usedNanos + (releaseSlot == null ? 0 : now() - beganNanos);
    }
}
