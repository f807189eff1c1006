package io.trialgate.runtime.internal.pipeline;

import com.google.common.collect.Iterators;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.trial.PendingTrial;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Every open trial in the order of its file, a stage at a time. After a stage that failed, only critical cases are run. */
final class FileOrder implements TrialOrder {
    private final TrialPlan plan;
    private final AtomicLong passedOver = new AtomicLong();
    private boolean criticalOnly;

    FileOrder(TrialPlan plan) {
        this.plan = plan;
    }

    @Override
    public int rounds() {
        return plan.stages().size();
    }

    @Override
    public Iterator<PendingTrial> trialsOf(int round, RunListener listener) {
        int stage = plan.stages().get(round);
        if (!criticalOnly && plan.hasFailedBefore(stage)) {
            listener.warned("an earlier stage failed, so from stage " + stage + " on only critical cases are run");
            criticalOnly = true;
        }
        return Iterators.concat(Iterators.transform(plan.batchesOf(stage).iterator(), batch -> {
            TrialPlan.OpenTrials open = plan.open(batch);
            List<PendingTrial> wanted = open.byPlace().values().stream()
                    .filter(trial -> !criticalOnly || trial.label().critical())
                    .toList();
            passedOver.addAndGet(open.size() - wanted.size());
            return wanted.iterator();
        }));
    }

    @Override
    public long skippedCount() {
        return passedOver.get();
    }
}
