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
final class RunWorkflow implements Protocol.Segment {
    private static final long MILLIS_BETWEEN_REPORTS = 1000;

    private final List<Promise<Labour.Yield>> running = new ArrayList<>();
    private @Nullable CostLimit limit;
    private long done;
    private long reportedAt;
    private boolean halted;

    @Override
    public void run(Job job, Labour.Cursor cursor, long doneBefore) {
        Protocol.Steps control = steps(job.queue());
        Protocol.Steps trials = steps(Protocol.sliceQueue(job.queue()));
        Labour.Page page = control.plan(job, cursor);
        limit = job.costLimit();
        done = doneBefore + page.passedOver();
        for (Labour.Slice slice : page.slices()) {
            while (running.size() >= job.concurrency()
                    || (limit != null && !slice.critical() && limit.mustWaitFor(running.size()))) {
                collectFinished();
            }
            if (!halted && (limit == null || slice.critical() || !limit.reached())) {
                running.add(Async.function(trials::work, job, slice));
            }
        }
        while (!running.isEmpty()) {
            collectFinished();
        }
        if (halted || page.next() == null) {
            report();
            control.finish(job);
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

    /** Waits until a slice ends, and adds up the results of all that have ended. */
    private void collectFinished() {
        Workflow.await(() -> running.stream().anyMatch(Promise::isCompleted));
        for (Promise<Labour.Yield> ended :
                running.stream().filter(Promise::isCompleted).toList()) {
            running.remove(ended);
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

    /**
     * Trials have their own time limits, so an activity times out only when its heartbeats stop. It is retried without
     * limit.
     */
    private static Protocol.Steps steps(String queue) {
        return Workflow.newActivityStub(
                Protocol.Steps.class,
                ActivityOptions.newBuilder()
                        .setTaskQueue(queue)
                        .setStartToCloseTimeout(Duration.ofDays(365))
                        .setHeartbeatTimeout(Protocol.HEARTBEAT_TIMEOUT)
                        .setRetryOptions(RetryOptions.newBuilder()
                                .setInitialInterval(Duration.ofMillis(500))
                                .setMaximumInterval(Duration.ofSeconds(2))
                                .build())
                        .build());
    }
}
