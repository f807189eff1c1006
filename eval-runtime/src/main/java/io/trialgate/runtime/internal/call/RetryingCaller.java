package io.trialgate.runtime.internal.call;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Makes a request of any target or judge: it waits for a slot, keeps the deadline and tries again. Thread-safe. */
public final class RetryingCaller {
    private static final Duration FIRST_WAIT = Duration.ofMillis(500);
    private static final int MAX_DOUBLINGS = 4;
    private static final Duration MAX_RETRY_AFTER = Duration.ofMinutes(5);

    private final CallPolicy policy;
    private final Throttle throttle;

    public interface Request<T> {
        T send() throws Failure, InterruptedException;
    }

    public RetryingCaller(CallPolicy policy, int concurrency, RateLimiter pace) {
        this.policy = policy;
        this.throttle = new Throttle(concurrency, pace);
    }

    /** Makes a request, and sends it again after an outage. */
    public <T> T call(RequestTimer timer, Request<T> request) throws Failure, InterruptedException {
        return withRetries(timer, () -> once(timer, request));
    }

    /** Does work that makes its requests through {@link #once}, and starts all of it again after an outage. */
    public <T> T withRetries(RequestTimer timer, Request<T> work) throws Failure, InterruptedException {
        for (int retries = 0; ; retries++) {
            try {
                return work.send();
            } catch (Failure failure) {
                if (failure.kind().isOutage() && failure.retryAfter().compareTo(MAX_RETRY_AFTER) > 0) {
                    throw Failure.fatal("the server asks for a wait of "
                            + Words.count(failure.retryAfter().toMinutes(), "minute") + ": " + failure.getMessage());
                } else if (retries >= policy.retriesAfter(failure) || timer.isCompleted()) {
                    throw failure;
                }
                timer.retrying(failure.getMessage());
                TimeUnit.NANOSECONDS.sleep(pause(
                                retries,
                                failure.retryAfter(),
                                ThreadLocalRandom.current().nextDouble())
                        .toNanos());
            }
        }
    }

    /** What the server asked for, or else a wait that doubles; and up to a quarter more, to spread retries out. */
    static Duration pause(int retries, Duration retryAfter, double random) {
        Duration least = retryAfter.compareTo(Duration.ZERO) > 0
                ? retryAfter
                : FIRST_WAIT.multipliedBy(1L << Math.min(retries, MAX_DOUBLINGS));
        return least.plusNanos((long) (random * least.toNanos() / 4));
    }

    /** Makes a request in its slot and within its deadline. */
    public <T> T once(RequestTimer timer, Request<T> request) throws Failure, InterruptedException {
        Duration timeout = policy.requestTimeout();
        long ticket = throttle.enter();
        boolean throttled = false;
        // A request that outlives its trial's time limit may never return, and must not keep its slot.
        timer.begin(timeout, () -> throttle.leave(ticket, false));
        try {
            return request.send();
        } catch (Failure | InterruptedException | RuntimeException e) {
            throttled = e instanceof Failure failure && failure.kind() == Failure.Kind.THROTTLED;
            if (timeout != null && timer.requestTimedOut()) {
                throw Failure.timeout("no complete reply within the request_timeout of " + Words.time(timeout));
            }
            throw e;
        } finally {
            if (timer.end()) {
                throttle.leave(ticket, throttled);
            }
        }
    }
}
