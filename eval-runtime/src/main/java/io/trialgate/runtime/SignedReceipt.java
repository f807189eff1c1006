package io.trialgate.runtime;

import java.time.Duration;
import java.time.Instant;

/**
 * A promotion in the form that travels with a build.
 *
 * @param json the DSSE envelope, to write to a file
 * @param expires when it lapses
 */
public record SignedReceipt(String json, Promotion promotion, Instant expires) {
    /** How long a receipt is valid, unless another time is given. */
    public static final Duration DEFAULT_VALIDITY = Duration.ofDays(30);
}
