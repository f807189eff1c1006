package io.trialgate.runtime.internal.pipeline;

import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.PendingTrial;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * One limit of concurrency and one of cost for several runs. The next trial is always one of the run that has begun the
 * smallest share of its own, so the runs advance together, and a budget that runs out cuts them evenly. No run waits
 * for one whose last trial met an outage, and such runs take at most half of the slots while others need them. Thread-safe.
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

    private void awaitTurn(Member member) throws InterruptedException {
        change(() -> member.waiting = true);
        member.turn.acquire();
    }

    /** Makes a change, and gives a free slot to a run that is furthest behind. Only that run's thread is woken. */
    private synchronized void change(Runnable change) {
        change.run();
        if (members.stream().mapToInt(member -> member.underWay).sum() >= concurrency) {
            return;
        }
        boolean outagesHaveRoom = members.stream().allMatch(member -> member.down)
                || members.stream()
                                .mapToInt(member -> member.down ? member.underWay : 0)
                                .sum()
                        < Math.max(1, concurrency / 2);
        members.stream()
                .filter(member -> !member.down || (member.waiting && outagesHaveRoom))
                .min(Comparator.comparingDouble(Member::share).thenComparing(member -> !member.waiting))
                .filter(member -> member.waiting)
                .ifPresent(next -> {
                    next.waiting = false;
                    next.underWay++;
                    next.turn.release();
                });
    }

    /** One run's part in the limits. It asks for one trial at a time. */
    private final class Member implements Admission {
        private final long trials;
        private final Admission account;
        private final Semaphore turn = new Semaphore(0);
        private boolean waiting;
        private boolean down;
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
            change(() -> {
                begun++;
                underWay -= admitted ? 0 : 1;
            });
            return admitted;
        }

        @Override
        public void charge(FinishedTrial finished) {
            account.charge(finished);
            change(() -> {
                underWay--;
                down = finished.metOutage();
            });
        }

        @Override
        public void leave() {
            account.leave();
            change(() -> members.remove(this));
        }

        double share() {
            return trials == 0 ? 1 : (double) begun / trials;
        }
    }
}
