package io.trialgate.ports;

import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something went wrong in an adapter, and whose fault it was. It is an expected outcome, so it has no stack trace. */
public final class Failure extends Exception {
    private static final long serialVersionUID = 1;

    /** What went wrong. Each kind's factory method says what follows from it. */
    public enum Kind {
        TARGET,
        ENVIRONMENT,
        UNREACHABLE,
        THROTTLED,
        TIMEOUT,
        FATAL,
        GRADER,
        UNREADABLE;

        /** The status of a trial whose target failed so. */
        public Status status() {
            return isOutage() ? Status.ENVIRONMENT_ERROR : Status.TARGET_ERROR;
        }

        /** Whether it is the surroundings' fault, which leaves a trial unresolved. */
        public boolean isOutage() {
            return this != TARGET && this != GRADER && this != UNREADABLE;
        }
    }

    private final Kind kind;
    private final boolean retryable;
    private final Duration retryAfter;

    @SuppressWarnings("serial") // A failure never leaves its process.
    private final List<ToolCall> toolCalls;

    private Failure(
            Kind kind,
            String message,
            boolean retryable,
            Duration retryAfter,
            List<ToolCall> toolCalls,
            @Nullable Throwable cause) {
        super(message, cause, false, false);
        this.kind = kind;
        this.retryable = retryable;
        this.retryAfter = retryAfter;
        this.toolCalls = List.copyOf(toolCalls);
    }

    private Failure(Kind kind, String message) {
        this(kind, message, kind.isOutage() && kind != Kind.FATAL, Duration.ZERO, List.of(), null);
    }

    /** The target's own fault, such as a crash or a context overflow. The trial counts as a failure. */
    public static Failure target(String message) {
        return new Failure(Kind.TARGET, message);
    }

    /** Not the target's fault, such as a provider's 503. If retries do not help, the trial is unresolved. */
    public static Failure environment(String message) {
        return new Failure(Kind.ENVIRONMENT, message);
    }

    /** Like {@link #environment}, where the request certainly never arrived, so that sending it again is safe. */
    public static Failure unreachable(String message) {
        return new Failure(Kind.UNREACHABLE, message);
    }

    /** Like {@link #environment}, for a rate limit. The run also sends fewer requests at once for a while. */
    public static Failure throttled(String message) {
        return new Failure(Kind.THROTTLED, message);
    }

    /** Like {@link #environment}, for a reply that did not come in time. */
    public static Failure timeout(String message) {
        return new Failure(Kind.TIMEOUT, message);
    }

    /** No other trial can succeed either, as with a bad key or an empty account. The run stops, and can be resumed. */
    public static Failure fatal(String message) {
        return new Failure(Kind.FATAL, message);
    }

    /** The answer key is unusable, or the grader could reach no verdict. The trial is unresolved. */
    public static Failure grader(String message) {
        return new Failure(Kind.GRADER, message);
    }

    /** The actual value is missing or not of the form to be graded. The grade is a fail, negated or not. */
    public static Failure unreadable(String message) {
        return new Failure(Kind.UNREADABLE, message);
    }

    /** The same failure, with the least time to wait that the server asked for. */
    public Failure withRetryAfter(Duration wait) {
        return new Failure(kind, getMessage(), retryable, wait, toolCalls, getCause());
    }

    /** The same failure, where trying again cannot help. */
    public Failure withoutRetry() {
        return new Failure(kind, getMessage(), false, retryAfter, toolCalls, getCause());
    }

    /** The same failure, from a target that gave no answer but reported these calls. They are checked for violations. */
    public Failure withToolCalls(List<ToolCall> reported) {
        return new Failure(kind, getMessage(), retryable, retryAfter, reported, getCause());
    }

    /** The same failure, with the exception behind it. That one's stack trace is logged, and the kind stays as it is. */
    public Failure withCause(Throwable cause) {
        return new Failure(kind, getMessage(), retryable, retryAfter, toolCalls, cause);
    }

    /** The same failure in other words. */
    public Failure withMessage(String message) {
        return new Failure(kind, message, retryable, retryAfter, toolCalls, getCause());
    }

    /** The calls that {@link #withToolCalls} reported. */
    public List<ToolCall> toolCalls() {
        return toolCalls;
    }

    /** What went wrong. */
    public Kind kind() {
        return kind;
    }

    /** Whether trying again may help. */
    public boolean isRetryable() {
        return retryable;
    }

    /** Zero if the server named no wait. */
    public Duration retryAfter() {
        return retryAfter;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
