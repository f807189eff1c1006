package io.trialgate.runtime.internal.call;

import io.trialgate.ports.Failure;
import io.trialgate.ports.Problem;
import io.trialgate.support.failure.Failures;
import java.util.List;
import java.util.Optional;

/** What all the requests to one model share: their retries and pacing, and the breaker that stops them. Thread-safe. */
final class ModelConnection {
    private final List<Problem> lacks;
    private final RetryingCaller caller;
    private final OutageBreaker breaker = new OutageBreaker();

    ModelConnection(CalledModel model, int concurrency, RateLimiters pacing) {
        this.lacks = model.lacks();
        this.caller = new RetryingCaller(model.policy(), concurrency, pacing.of(model.description(), model.policy()));
    }

    /** Makes a request with its retries, unless the model is down. The caller reports a failure to {@link #recordFailure}. */
    <T> T call(RequestTimer timer, RetryingCaller.Request<T> request) throws Failure, InterruptedException {
        return whileUp(() -> caller.call(timer, () -> guarded(request)));
    }

    /** Like {@link #call}, with no retries. */
    <T> T callOnce(RequestTimer timer, RetryingCaller.Request<T> request) throws Failure, InterruptedException {
        return whileUp(() -> caller.once(timer, () -> guarded(request)));
    }

    void recordFailure(Failure failure, ModelCalls.CallContext context) {
        if (failure.kind() == Failure.Kind.FATAL) {
            breaker.open(context.displayMessage(failure.getMessage()));
        } else if (!failure.kind().isOutage()) {
            breaker.recordSuccess();
        } else if (!context.resumed()) {
            breaker.recordOutage(context.displayMessage(failure.getMessage()));
        }
    }

    private <T> T whileUp(RetryingCaller.Request<T> work) throws Failure, InterruptedException {
        Optional<String> down =
                lacks.stream().findFirst().map(Problem::toString).or(breaker::whyOpen);
        if (down.isPresent()) {
            throw Failure.fatal(down.get());
        }
        T reply = work.send();
        breaker.recordSuccess();
        return reply;
    }

    private static <T> T guarded(RetryingCaller.Request<T> request) throws Failure, InterruptedException {
        try {
            return request.send();
        } catch (Failure | InterruptedException e) {
            throw e;
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            throw Failures.ofModel(e);
        }
    }
}
