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

/** The activities. Each calls the runtime, and sends heartbeats while it runs. */
record TrialActivities(Labour labour, ScheduledExecutorService heartbeats) implements Protocol.Steps {
    static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(1);

    @Override
    public Labour.Page plan(Job job, Labour.Cursor cursor) {
        return withHeartbeat(cancelled -> labour.plan(job, cursor));
    }

    @Override
    public Labour.Yield work(Job job, Labour.Slice slice) {
        return withHeartbeat(cancelled -> labour.work(job, slice, cancelled));
    }

    @Override
    public void finish(Job job) {
        var unused = withHeartbeat(cancelled -> {
            labour.finish(job);
            return job;
        });
    }

    private <T> T withHeartbeat(Function<BooleanSupplier, T> step) {
        ActivityExecutionContext context = Activity.getExecutionContext();
        AtomicBoolean cancelled = new AtomicBoolean();
        Future<?> heartbeat = heartbeats.scheduleWithFixedDelay(
                () -> {
                    try {
                        context.heartbeat(null);
                    } catch (ActivityCompletionException e) {
                        // The job has ended, or the step has been given to another worker.
                        cancelled.set(true);
                    }
                },
                HEARTBEAT_INTERVAL.toMillis(),
                HEARTBEAT_INTERVAL.toMillis(),
                TimeUnit.MILLISECONDS);
        try {
            return step.apply(cancelled::get);
        } catch (RuntimeException e) {
            throw withoutStackTrace(String.valueOf(e.getMessage()));
        } catch (Error e) {
            throw withoutStackTrace("a worker broke with " + e.getClass().getSimpleName());
        } finally {
            heartbeat.cancel(false);
        }
    }

    /** A failure with only a message, since Temporal would store the causes and the stack trace. */
    private static ApplicationFailure withoutStackTrace(String message) {
        ApplicationFailure failure = ApplicationFailure.newFailure(message, "Trialgate");
        failure.setStackTrace(new StackTraceElement[0]);
        return failure;
    }
}
