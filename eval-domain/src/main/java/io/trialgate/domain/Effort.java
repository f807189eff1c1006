package io.trialgate.domain;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a trial took, over all its attempts. What graders spent is in their grades.
 *
 * @param latencyMillis the target's own time in the last attempt, or {@link #UNTIMED}
 * @param firstTokenMillis the longest wait for an answer to begin in that attempt, or {@link #UNTIMED}
 * @param retries how often a request or the whole trial was started again
 * @param timedOut whether it ended at a time limit
 * @param user what the simulated user and its graders spent
 * @param endUnknown whether an attempt began that could have been a critical failure, and its end is not stored
 * @param usedTools whether any attempt used the tools or the environment that it was served; null if none were served, or if
 *     it neither used them nor answered
 */
public record Effort(
        long latencyMillis,
        long firstTokenMillis,
        int retries,
        boolean timedOut,
        Spend target,
        Spend tools,
        Spend user,
        boolean endUnknown,
        @Nullable Boolean usedTools) {
    public static final long UNTIMED = -1;

    /** The effort of a trial that was not run. */
    public static final Effort NONE = new Effort(UNTIMED, 0, false, Spend.NONE, Spend.NONE);

    /** The effort of a reply that came with no time or usage. */
    public static final Effort UNKNOWN = new Effort(UNTIMED, 0, false, Spend.UNKNOWN, Spend.NONE);

    /** The effort of a trial with no simulated user, whose attempts are all accounted for. */
    public Effort(long latencyMillis, int retries, boolean timedOut, Spend target, Spend tools) {
        this(latencyMillis, UNTIMED, retries, timedOut, target, tools, Spend.NONE, false, null);
    }

    /** The same effort, with the time to the first token, or with none if that is null. */
    public Effort withFirstToken(@Nullable Duration time) {
        long millis = time == null ? UNTIMED : time.toMillis();
        return millis == firstTokenMillis
                ? this
                : new Effort(latencyMillis, millis, retries, timedOut, target, tools, user, endUnknown, usedTools);
    }

    /** True for {@link #NONE}. The test of identity comes first, since a record's first {@code equals} slows the start by 15 ms. */
    public boolean isNone() {
        return Objects.equals(this, NONE);
    }
}
