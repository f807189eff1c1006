package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.trialgate.domain.Change;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.internal.call.ExceptionLog;
import io.trialgate.runtime.internal.call.RequestAlarm;
import io.trialgate.runtime.internal.call.RetryingCaller;
import io.trialgate.support.failure.CauseChain;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.slf4j.event.Level;

/** Wraps an environment so that its exceptions become environment errors, which neither count against the target nor stop the run. */
final class GuardedEnvironment implements AutoCloseable {
    private final Environment.Instance instance;

    private final Duration timeout;

    /** No trial's clock runs while it opens or says what changed, so each of these is interrupted after {@code timeout}. */
    GuardedEnvironment(Environment environment, Value fixture, Duration timeout) throws Failure, InterruptedException {
        this.timeout = timeout;
        this.instance = timed("open", () -> requireNonNull(environment.open(fixture)));
    }

    static Failure broken(Throwable cause) {
        Throwables.throwIfInstanceOf(cause, OutOfMemoryError.class);
        return Failure.environment(
                        "the environment threw " + CauseChain.of(cause).describe())
                .withoutRetry()
                .withCause(cause);
    }

    ToolResult call(String tool, Value arguments) throws Failure, InterruptedException {
        try {
            return requireNonNull(instance.call(tool, arguments));
        } catch (RuntimeException | Error e) {
            throw broken(e);
        }
    }

    /** They are read even on an interrupted thread, as an attempt that is cut short may have broken an invariant. */
    List<Change> changes() throws Failure {
        boolean interrupted = Thread.interrupted();
        try {
            return timed("say what changed", () -> List.copyOf(instance.changes()));
        } catch (InterruptedException e) {
            interrupted = true;
            throw broken(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    Optional<Failure> outage() {
        try {
            return requireNonNull(instance.outage());
        } catch (RuntimeException | Error e) {
            return Optional.of(broken(e));
        }
    }

    FinalState state() {
        return instance;
    }

    @Override
    public void close() {
        try {
            instance.close();
        } catch (RuntimeException e) {
            ExceptionLog.withoutMessages(Level.WARN, "An environment could not be closed", e);
        }
    }

    private <T> T timed(String task, RetryingCaller.Request<T> step) throws Failure, InterruptedException {
        RequestAlarm alarm = new RequestAlarm();
        alarm.begin(timeout, () -> {});
        try {
            return step.send();
        } catch (Failure | InterruptedException | RuntimeException | Error e) {
            if (alarm.requestTimedOut()) {
                throw Failure.environment("the environment did not " + task + " within " + Words.time(timeout))
                        .withoutRetry();
            } else if (e instanceof RuntimeException || e instanceof Error) {
                throw broken(e);
            }
            throw e;
        } finally {
            alarm.end();
        }
    }
}
