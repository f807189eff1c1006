package io.trialgate.runtime.internal.pipeline;

import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.PendingTrial;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One limit of concurrency and one of cost for several runs. The next trial is always one of the run that has begun the
 * smallest share of its own, so the runs advance together, and a budget that runs out cuts them evenly. Thread-safe.
 */
public final class SharedLimits {
    private final int concurrency;
    private final Optional<Budget> budget;
    private final List<Member> members = new ArrayList<>();

    /** {@code maxCost} is null for no limit, and includes what the runs have spent earlier. */
    public SharedLimits(int concurrency, @Nullable BigDecimal maxCost, BigDecimal spentEarlier) {
        this.concurrency = concurrency;
        this.budget = Optional.ofNullable(maxCost).map(limit -> new Budget(limit, spentEarlier));
    }

    /** Adds a run of so many trials. All runs join before any trial starts, and each must leave, or the others wait for it. */
    public synchronized Admission join(long trials) {
        Member member = new Member(trials, budget.map(Budget::open).orElse(Admission.UNLIMITED));
        members.add(member);
        return member;
    }

    /** What the user should hear, if the cost limit left trials out. */
    public Optional<String> costLimitWarning() {
        return budget.flatMap(Budget::costLimitWarning);
    }

    private synchronized void awaitTurn(Member member) throws InterruptedException {
        while (members.stream().mapToInt(each -> each.underWay).sum() >= concurrency
                || members.stream().anyMatch(other -> other.isBehind(member))) {
            wait();
        }
        member.underWay++;
    }

    private synchronized void update(Member member, int begun, int ended) {
        member.begun += begun;
        member.underWay -= ended;
        notifyAll();
    }

    private synchronized void remove(Member member) {
        members.remove(member);
        notifyAll();
    }

    /** One run's part in the limits. It asks for one trial at a time. */
    private final class Member implements Admission {
        private final long trials;
        private final Admission account;
        private long begun;
        private int underWay;

        Member(long trials, Admission account) {
            this.trials = trials;
            this.account = account;
        }

        @Override
        public boolean admit(PendingTrial trial) throws InterruptedException {
            awaitTurn(this);
            boolean admitted = account.admit(trial);
            update(this, 1, admitted ? 0 : 1);
            return admitted;
        }

        @Override
        public void charge(FinishedTrial finished) {
            account.charge(finished);
            update(this, 0, 1);
        }

        @Override
        public void leave() {
            account.leave();
            remove(this);
        }

        boolean isBehind(Member other) {
            return begun * other.trials < other.begun * trials;
        }
    }
}
