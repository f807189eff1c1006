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
final class Station implements TrialExecutor.Serving {
    /** Temporal serves the poll that has waited longest, so workers with as many polls take turns. */
    private static final int MOST_POLLS = 8;

    private static final int JOBS_AT_ONCE = 8;
    private static final int SECONDS_TO_END = 15;

    private final ScheduledExecutorService pulse = Executors.newScheduledThreadPool(4);
    private final WorkerFactory factory;

    Station(WorkflowClient client) {
        factory = WorkerFactory.newInstance(client);
    }

    void start(String queue, int slots, Labour labour) {
        Hand hand = new Hand(labour, pulse);
        Worker office = factory.newWorker(
                queue,
                options(JOBS_AT_ONCE)
                        .setMaxConcurrentActivityTaskPollers(2)
                        // A killed worker holds up its workflows for this long.
                        .setStickyQueueScheduleToStartTimeout(Duration.ofSeconds(2))
                        // On a machine that trials keep busy, a second's pause is no deadlock.
                        .setDefaultDeadlockDetectionTimeout(Protocol.SILENCE_OF_THE_LOST.toMillis())
                        .build());
        office.registerWorkflowImplementationFactory(Protocol.Segment.class, Foreman::new);
        office.registerActivitiesImplementations(hand);
        factory.newWorker(
                        Protocol.slicesOf(queue),
                        options(slots)
                                .setMaxConcurrentActivityTaskPollers(Math.min(slots, MOST_POLLS))
                                .build())
                .registerActivitiesImplementations(hand);
        factory.start();
    }

    @Override
    public void close() {
        factory.shutdown();
        factory.awaitTermination(SECONDS_TO_END, TimeUnit.SECONDS);
        factory.shutdownNow();
        pulse.shutdownNow();
    }

    private static WorkerOptions.Builder options(int slots) {
        return WorkerOptions.newBuilder()
                .setMaxConcurrentActivityExecutionSize(slots)
                // Otherwise a worker that is leaving would abandon its trials at their next heartbeat.
                .setAllowActivityHeartbeatDuringShutdown(true)
                .setMaxHeartbeatThrottleInterval(Hand.BEAT);
    }
}
