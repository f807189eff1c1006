package io.trialgate.adapters.temporal;

import io.temporal.client.WorkflowClient;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import io.trialgate.ports.Labour;
import io.trialgate.ports.TrialExecutor;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** One worker's pollers and slots. */
final class WorkerPool implements TrialExecutor.Serving {
    /** Temporal serves the poll that has waited longest, so workers with as many polls take turns. */
    private static final int MAX_POLLS = 8;

    private static final int JOBS_AT_ONCE = 8;
    private static final int SHUTDOWN_SECONDS = 15;

    private final ScheduledExecutorService heartbeats = Executors.newScheduledThreadPool(4);
    private final WorkerFactory factory;

    WorkerPool(WorkflowClient client) {
        factory = WorkerFactory.newInstance(client);
    }

    void start(String queue, int slots, Labour labour) {
        TrialActivities activities = new TrialActivities(labour, heartbeats);
        Worker control = factory.newWorker(
                queue,
                options(JOBS_AT_ONCE)
                        .setMaxConcurrentActivityTaskPollers(2)
                        // A killed worker holds up its workflows for this long.
                        .setStickyQueueScheduleToStartTimeout(Duration.ofSeconds(2))
                        // On a machine that trials keep busy, a second's pause is no deadlock.
                        .setDefaultDeadlockDetectionTimeout(Protocol.HEARTBEAT_TIMEOUT.toMillis())
                        .build());
        control.registerWorkflowImplementationFactory(Protocol.Segment.class, RunWorkflow::new);
        control.registerActivitiesImplementations(activities);
        factory.newWorker(
                        Protocol.sliceQueue(queue),
                        options(slots)
                                .setMaxConcurrentActivityTaskPollers(Math.min(slots, MAX_POLLS))
                                .build())
                .registerActivitiesImplementations(activities);
        factory.start();
    }

    @Override
    public void close() {
        factory.shutdown();
        factory.awaitTermination(SHUTDOWN_SECONDS, TimeUnit.SECONDS);
        factory.shutdownNow();
        heartbeats.shutdownNow();
    }

    private static WorkerOptions.Builder options(int slots) {
        return WorkerOptions.newBuilder()
                .setMaxConcurrentActivityExecutionSize(slots)
                // Otherwise a worker that is leaving would abandon its trials at their next heartbeat.
                .setAllowActivityHeartbeatDuringShutdown(true)
                .setMaxHeartbeatThrottleInterval(TrialActivities.HEARTBEAT_INTERVAL);
    }
}
