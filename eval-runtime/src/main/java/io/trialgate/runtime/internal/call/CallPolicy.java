package io.trialgate.runtime.internal.call;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a target or a judge is called.
 *
 * @param retries null for the defaults
 * @param requestTimeout null where only the trial's time limit applies
 * @param requestsPerMinute 0 for no limit
 */
public record CallPolicy(
        boolean isModel,
        @Nullable Integer retries,
        @Nullable Duration requestTimeout,
        int requestsPerMinute) {
    public static final CallPolicy NO_CALLS = new CallPolicy(false, 0, null, 0);

    /** For a question that changes nothing, and should be answered at once. */
    public static final CallPolicy QUESTION = new CallPolicy(false, 2, Duration.ofSeconds(10), 0);

    private static final int DEFAULT_RETRIES = 4;
    private static final int RETRIES_WHEN_THROTTLED = 8;
    private static final Duration DEFAULT_REQUEST_TIMEOUT = Duration.ofMinutes(5);

    public static CallPolicy read(Options options, boolean isModel) {
        CallPolicy policy = new CallPolicy(
                isModel,
                options.integer("retries", 0, 100).orElse(null),
                isModel ? options.duration("request_timeout", DEFAULT_REQUEST_TIMEOUT) : null,
                options.integer("requests_per_minute", 1, 10_000_000).orElse(0));
        // It changes no result, and a run that was throttled should be resumable at a lower rate.
        options.describe("requests_per_minute", Value.MISSING);
        return policy;
    }

    /** How many extra tries this failure allows. A model has no side effects; anything else may have acted already. */
    int retriesAfter(Failure failure) {
        if (!failure.isRetryable()) {
            return 0;
        } else if (retries != null) {
            return retries;
        } else if (isModel) {
            return failure.kind() == Failure.Kind.THROTTLED ? RETRIES_WHEN_THROTTLED : DEFAULT_RETRIES;
        }
        return failure.kind() == Failure.Kind.UNREACHABLE ? DEFAULT_RETRIES : 0;
    }

    /** Whether a request that may have arrived can be sent again. */
    public boolean mayRepeat() {
        return isModel || (retries != null && retries > 0);
    }
}
