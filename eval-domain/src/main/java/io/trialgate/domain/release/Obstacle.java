package io.trialgate.domain.release;

/**
 * Something that counts against a build. It names cases by id, and never quotes them.
 *
 * @param text what counts against the build
 * @param cure how to clear it, other than by an override
 */
public record Obstacle(Kind kind, String text, String cure) {
    /** What sort of obstacle it is, in the order that they are given. */
    public enum Kind {
        DAMAGED,
        UNFINISHED,
        PARTIAL,
        UNGATED,
        UNRECOGNISABLE,
        TARGET_CHANGED,
        NEWER_REVIEWS,
        /** A critical failure of the run that the approver has not named. */
        NOT_ACCEPTED,
        DECISION,
        REVOKED,
        /** Another run of the build had a critical failure. */
        CRITICAL_FAILURE,
        /** Another run of the build is damaged or gone, so nobody knows what it found. */
        UNREADABLE_RUN,
        /** The build failed a test that has been changed since. */
        EARLIER_FAILURE,
        /** A quick run of the build failed early, and has not been resumed to its end. */
        QUICK_FAILURE,
        POOL_FAILS,
        POOL_INCONCLUSIVE,
        /** More than one revision of the model answered in the run. */
        SEVERAL_MODELS,
        /** Another revision of the model has answered since the run. */
        NEWER_MODEL,
        /** A baseline rule does not hold against the promoted run. */
        PRODUCTION,
        DROPPED_CRITICAL_CASE,
        CACHED,
        UNSOUND_EVAL,
        UNCALIBRATED_JUDGE;

        /** True if an override, with a reason and an expiry, sets it aside. */
        public boolean isOverridable() {
            return switch (this) {
                case DAMAGED,
                        UNFINISHED,
                        PARTIAL,
                        UNGATED,
                        UNRECOGNISABLE,
                        TARGET_CHANGED,
                        NEWER_REVIEWS,
                        NOT_ACCEPTED -> false;
                default -> true;
            };
        }

        /** True if a promotion no longer holds once this comes to light. */
        public boolean contradictsPromotion() {
            return switch (this) {
                case TARGET_CHANGED,
                        NOT_ACCEPTED,
                        REVOKED,
                        CRITICAL_FAILURE,
                        UNREADABLE_RUN,
                        QUICK_FAILURE,
                        POOL_FAILS,
                        NEWER_MODEL -> true;
                default -> false;
            };
        }
    }

    /** The text and the cure, as one sentence. */
    @Override
    public String toString() {
        return text + "; " + cure;
    }
}
