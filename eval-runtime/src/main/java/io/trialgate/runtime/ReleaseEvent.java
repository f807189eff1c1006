package io.trialgate.runtime;

import java.time.Instant;
import java.util.Optional;

/**
 * A promotion, a revocation or a dismissal.
 *
 * @param number its place in the store's chain, which never changes
 * @param reason empty if none was given; of a promotion, its override's
 * @param promotion present for a promotion
 */
public record ReleaseEvent(
        long number,
        Kind kind,
        Instant at,
        String eval,
        String run,
        String by,
        String reason,
        Optional<Promotion> promotion) {

    /** What happened and, for a promotion, whether it still holds. */
    public enum Kind {
        PROMOTION_IN_FORCE,
        PROMOTION_EXPIRED,
        PROMOTION_REVOKED,
        REVOCATION,
        DISMISSAL
    }
}
