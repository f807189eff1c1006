package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import org.jspecify.annotations.Nullable;

/** Adds the spend and the retries of a trial's attempts to those of its earlier row. Thread-safe. */
final class EffortCounter {
    private final Effort before;
    private Spend target;
    private Spend tools;
    private Spend user;
    private int retries;

    EffortCounter(Trial earlier) {
        this.before = earlier.effort();
        this.target = before.target();
        this.tools = before.tools();
        this.user = before.user();
        this.retries = before.retries() + (earlier.status() == Status.NOT_RUN ? 0 : 1);
    }

    synchronized void addReply(Effort reply) {
        target = target.plus(reply.target());
        tools = tools.plus(reply.tools());
    }

    synchronized void addUserReply(Spend reply) {
        user = user.plus(reply);
    }

    synchronized void addRetry() {
        retries++;
    }

    synchronized boolean hasNewSpend() {
        return !target.equals(before.target()) || !user.equals(before.user());
    }

    synchronized Effort total(long latencyMillis, boolean timedOut, @Nullable Boolean usedTools) {
        return new Effort(
                latencyMillis, Effort.UNTIMED, retries, timedOut, target, tools, user, before.endUnknown(), usedTools);
    }

    /** The effort that is to stand if the end of an attempt is never stored. */
    synchronized Effort withUnknownEnd(@Nullable Boolean usedTools) {
        return new Effort(Effort.UNTIMED, Effort.UNTIMED, retries, false, target, tools, user, true, usedTools);
    }
}
