package io.trialgate.adapters.temporal;

import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.Async;
import io.temporal.workflow.ContinueAsNewOptions;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import io.trialgate.domain.CostLimit;
import io.trialgate.ports.Labour;
import io.trialgate.ports.TrialExecutor.Job;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The workflow. It hands out one page of slices and then continues as new, so a history does not grow with the run. */
final class Foreman implements Protocol.Segment {
    private static final long MILLIS_BETWEEN_REPORTS = 1000;

    private final List<Promise<Labour.Yield>> underWay = new ArrayList<>();
    private @Nullable CostLimit limit;
    private long done;
    private long reportedAt;
    private boolean halted;

    @Override
    public void run(Job job, Labour.Cursor cursor, long doneBefore) {
        Protocol.Steps office = steps(job.queue());
        Protocol.Steps slots = steps(Protocol.slicesOf(job.queue()));
        Labour.Page page = office.plan(job, cursor);
        limit = job.costLimit();
        done = doneBefore + page.passedOver();
        for (Labour.Slice slice : page.slices()) {
            while (underWay.size() >= job.concurrency()
                    || (limit != null && !slice.critical() && limit.mustWaitFor(underWay.size()))) {
                takeIn();
            }
            if (!halted && (limit == null || slice.critical() || !limit.reached())) {
                underWay.add(Async.function(slots::work, job, slice));
            }
        }
        while (!underWay.isEmpty()) {
            takeIn();
        }
        if (halted || page.next() == null) {
            report();
            office.finish(job);
        } else {
            Workflow.continueAsNew(
                    ContinueAsNewOptions.newBuilder()
                            .setMemo(Map.of(Protocol.DONE, done))
                            .build(),
                    new Job(job.run(), job.segment(), job.queue(), job.concurrency(), limit),
                    page.next(),
                    done);
        }
    }

    /** Waits for a slice to end, and takes in all that have. */
    private void takeIn() {
        Workflow.await(() -> underWay.stream().anyMatch(Promise::isCompleted));
        for (Promise<Labour.Yield> ended :
                underWay.stream().filter(Promise::isCompleted).toList()) {
            underWay.remove(ended);
            Labour.Yield result = ended.get();
            done += result.trials();
            halted |= result.halt();
            limit = limit == null ? null : limit.plus(result.charge());
        }
        if (Workflow.currentTimeMillis() - reportedAt >= MILLIS_BETWEEN_REPORTS) {
            report();
        }
    }

    private void report() {
        reportedAt = Workflow.currentTimeMillis();
        Workflow.upsertMemo(Map.of(Protocol.DONE, done));
    }

    /** Trials have their own time limits, so only silence ends a step. It is tried again without end. */
    private static Protocol.Steps steps(String queue) {
        return Workflow.newActivityStub(
                Protocol.Steps.class,
                ActivityOptions.newBuilder()
                        .setTaskQueue(queue)
                        .setStartToCloseTimeout(Duration.ofDays(365))
                        .setHeartbeatTimeout(Protocol.SILENCE_OF_THE_LOST)
                        .setRetryOptions(RetryOptions.newBuilder()
                                .setInitialInterval(Duration.ofMillis(500))
                                .setMaximumInterval(Duration.ofSeconds(2))
                                .build())
                        .build());
    }
}
