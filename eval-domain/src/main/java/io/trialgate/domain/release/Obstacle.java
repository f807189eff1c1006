package io.trialgate.domain.release;

/** Something that stands between a run and its promotion. Its text names cases by id, and never quotes them. */
public record Obstacle(Kind kind, String text) {
    /** What sort of obstacle it is. */
    public enum Kind {
        DAMAGED(false),
        UNFINISHED(false),
        PARTIAL(false),
        UNGATED(false),
        UNRECOGNISABLE(false),
        TARGET_CHANGED(false),
        NEWER_REVIEWS(false),
        /** A critical failure that the approver has not named. */
        NOT_ACCEPTED(false),
        DECISION(true),
        OTHER_RUN(true),
        UNCALIBRATED_JUDGE(true);

        private final boolean overridable;

        Kind(boolean overridable) {
            this.overridable = overridable;
        }

        /** Whether an override, with a reason and an expiry, sets it aside. */
        public boolean isOverridable() {
            return overridable;
        }
    }
}
