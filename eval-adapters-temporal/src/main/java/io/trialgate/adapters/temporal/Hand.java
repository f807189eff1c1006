package io.trialgate.adapters.temporal;

import io.temporal.activity.Activity;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.client.ActivityCompletionException;
import io.temporal.failure.ApplicationFailure;
import io.trialgate.ports.Labour;
import io.trialgate.ports.TrialExecutor.Job;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** The activities: the runtime's labour, with a heartbeat. */
record Hand(Labour labour, ScheduledExecutorService pulse) implements Protocol.Steps {
    static final Duration BEAT = Duration.ofSeconds(1);

    @Override
    public Labour.Page plan(Job job, Labour.Cursor cursor) {
        return beating(cancelled -> labour.plan(job, cursor));
    }

    @Override
    public Labour.Yield work(Job job, Labour.Slice slice) {
        return beating(cancelled -> labour.work(job, slice, cancelled));
    }

    @Override
    public void finish(Job job) {
        var unused = beating(cancelled -> {
            labour.finish(job);
            return job;
        });
    }

    private <T> T beating(Function<BooleanSupplier, T> step) {
        ActivityExecutionContext context = Activity.getExecutionContext();
        AtomicBoolean cancelled = new AtomicBoolean();
        Future<?> beats = pulse.scheduleWithFixedDelay(
                () -> {
                    try {
                        context.heartbeat(null);
                    } catch (ActivityCompletionException e) {
                        // The job has ended, or the step has been given to another worker.
                        cancelled.set(true);
                    }
                },
                BEAT.toMillis(),
                BEAT.toMillis(),
                TimeUnit.MILLISECONDS);
        try {
            return step.apply(cancelled::get);
        } catch (RuntimeException e) {
            throw bare(String.valueOf(e.getMessage()));
        } catch (Error e) {
            throw bare("a worker broke with " + e.getClass().getSimpleName());
        } finally {
            beats.cancel(false);
        }
    }

    /** Temporal would store the causes and the stack. */
    private static ApplicationFailure bare(String message) {
        ApplicationFailure failure = ApplicationFailure.newFailure(message, "Trialgate");
        failure.setStackTrace(new StackTraceElement[0]);
        return failure;
    }
}
