package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.CostLimit;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.PendingTrial;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Holds back the trials that a cost limit may not allow, for one run or several. Thread-safe. */
final class Budget {
    private final List<Account> accounts = new ArrayList<>();
    private CostLimit limit;
    private long refused;

    Budget(BigDecimal limit, BigDecimal spentEarlier) {
        this.limit = new CostLimit(limit, spentEarlier, CostLimit.Charge.NONE);
    }

    /** Adds a run. Its trials are reckoned at its own mean cost, since another run's may be far cheaper. */
    synchronized Admission open() {
        Account account = new Account();
        accounts.add(account);
        return account;
    }

    /** What the user should hear, if trials were left out. */
    synchronized Optional<String> costLimitWarning() {
        String why = limit.charges().blind()
                ? "a reply did not state its usage or cost, so the cost limit could not be kept"
                : "the cost limit of " + limit.limit().toPlainString() + " was reached at "
                        + Words.decimal(limit.spent());
        return refused == 0 ? Optional.empty() : Optional.of(why + "; " + Words.count(refused, "trial") + " not run");
    }

    /** Waits until it is known whether this trial can be afforded. Critical trials always can. */
    private synchronized boolean admit(Account payer, PendingTrial trial) throws InterruptedException {
        if (!trial.label().critical()) {
            while (mustWait(payer)) {
                wait();
            }
            if (limit.reached()) {
                refused++;
                return false;
            }
        }
        payer.underWay++;
        return true;
    }

    private boolean mustWait(Account payer) {
        int underWay = 0;
        double expected = 0;
        for (Account account : accounts) {
            underWay += account.underWay;
            expected += account.expectedOf(account.underWay + (account == payer ? 1 : 0), payer);
        }
        return underWay > 0 && limit.mustWaitToSpend(expected);
    }

    private synchronized void charge(Account payer, FinishedTrial finished) {
        CostLimit.Charge charge = finished.charge();
        payer.down = finished.metOutage();
        payer.underWay--;
        payer.charges = payer.charges.plus(charge);
        limit = limit.plus(charge);
        notifyAll();
    }

    private synchronized void close(Account account) {
        accounts.remove(account);
        notifyAll();
    }

    private final class Account implements Admission {
        private CostLimit.Charge charges = CostLimit.Charge.NONE;
        private int underWay;
        private boolean down;

        /** A run that is down before it has shown any cost tries one trial at a time, and holds no other run up. */
        double expectedOf(int trials, Account payer) {
            boolean probing = down && charges.trials() == 0 && (this != payer || trials == 1);
            return probing ? 0 : charges.expectedOf(trials);
        }

        @Override
        public boolean admit(PendingTrial trial) throws InterruptedException {
            return Budget.this.admit(this, trial);
        }

        @Override
        public void charge(FinishedTrial finished) {
            Budget.this.charge(this, finished);
        }

        @Override
        public void leave() {
            close(this);
        }

        @Override
        public Optional<String> costLimitWarning() {
            return Budget.this.costLimitWarning();
        }
    }
}
