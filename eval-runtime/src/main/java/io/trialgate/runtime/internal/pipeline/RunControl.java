package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.Status;
import io.trialgate.domain.invariant.Canaries;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.internal.call.Redactor;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.trial.Judging;
import io.trialgate.runtime.internal.trial.ModelLoop;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.store.ModelRevisions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Decides which trials may start, takes in those that have ended, and knows when a run must stop. Thread-safe. */
public final class RunControl {
    private static final int MOST_REVISIONS = 20;

    private final TrialWriter journal;
    private final Redactor redactor;
    private final Canaries canaries;
    private final @Nullable Budget budget;
    private final AtomicReference<String> stopped = new AtomicReference<>();
    private final AtomicInteger outages;
    private final Set<String> revisions = ConcurrentHashMap.newKeySet();
    private final Set<String> judgeRevisions = ConcurrentHashMap.newKeySet();
    private volatile String lastOutage = "";

    /** The count of outages in a row may be shared with others. */
    public RunControl(TrialWriter journal, LoadedEval eval, @Nullable Budget budget, AtomicInteger outages) {
        this.outages = outages;
        this.canaries = eval.canaries();
        this.journal = journal;
        this.redactor = eval.redactor();
        this.budget = budget;
    }

    /** Waits while the store or the budget is behind, and says whether this trial is to be run. */
    boolean admit(PendingTrial work) throws InterruptedException {
        while (journal.isBehind()) {
            Thread.sleep(1);
        }
        heedOutages();
        return stopped.get() == null && (budget == null || budget.admit(work)) && stopped.get() == null;
    }

    public void heedOutages() {
        if (outages.get() >= Judging.OUTAGES_IN_A_ROW && !lastOutage.isEmpty()) {
            stop(Judging.OUTAGES_IN_A_ROW + " trials in a row met an outage, the last: " + lastOutage);
        }
    }

    public void record(PendingTrial.Done raw) {
        PendingTrial.Done done = raw.inspectedFor(canaries).without(redactor);
        if (done.trial().status() != Status.ENVIRONMENT_ERROR) {
            outages.set(0);
        } else if (done.work().earlier().status() == Status.NOT_RUN) {
            // Only new outages count: cases that always meet one must not keep a resume from reaching the others.
            // The reason for stopping is stored and shown, and a server may echo a case whose text is withheld.
            lastOutage = done.toRecord().cause();
            outages.incrementAndGet();
        }
        Value revision = done.evidence().notes().get(ModelLoop.REVISION);
        if (revision.isText() && revisions.size() < MOST_REVISIONS) {
            revisions.add(Words.shorten(revision.text(), 200));
        }
        for (Value judge : done.evidence().notes().get(Judging.REVISIONS).items()) {
            if (judgeRevisions.size() < MOST_REVISIONS) {
                judgeRevisions.add(judge.text());
            }
        }
        journal.add(done);
        if (budget != null) {
            budget.charge(done);
        }
    }

    /** Stores a violation at once, so that a kill and a resume cannot wash it out. For the thread that writes the journal. */
    void forewarn(PendingTrial.Done provisional) {
        journal.writeAhead(provisional.inspectedFor(canaries).without(redactor));
    }

    public void stop(String why) {
        stopped.compareAndSet(
                null, Words.shorten(redactor.clean(canaries.hide(Value.of(why)).text()), PendingTrial.LONGEST_FAULT));
    }

    /** Why the run must stop; null if it need not. */
    public @Nullable String stopped() {
        return stopped.get();
    }

    public ModelRevisions revisions() {
        return new ModelRevisions(List.copyOf(revisions), List.copyOf(judgeRevisions));
    }
}
