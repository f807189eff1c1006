package io.trialgate.adapters.temporal;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.common.v1.WorkflowType;
import io.temporal.api.enums.v1.WorkflowIdReusePolicy;
import io.temporal.api.taskqueue.v1.TaskQueue;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionRequest;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionResponse;
import io.temporal.api.workflowservice.v1.StartWorkflowExecutionRequest;
import io.temporal.api.workflowservice.v1.TerminateWorkflowExecutionRequest;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.common.converter.DefaultDataConverter;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Labour;
import io.trialgate.ports.TrialExecutor;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Runs each job as one workflow. Starting, following and cancelling it need only the server, and no worker. */
final class TemporalExecutor implements TrialExecutor {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
    private static final Duration IDLE_BEFORE_WARNING = Duration.ofSeconds(5);

    private final TemporalConnection server;
    private final String namespace;
    private final Map<String, LastActivity> lastActivity = new ConcurrentHashMap<>();

    /** When a job last made progress, or had a task running on a worker. */
    private record LastActivity(long done, long nanos) {}

    private TemporalExecutor(TemporalConnection server, String namespace) {
        this.server = server;
        this.namespace = namespace;
    }

    static TrialExecutor at(Address address, EnvironmentVariables variables) {
        return new TemporalExecutor(new TemporalConnection(address, variables), address.namespace());
    }

    @Override
    public void requireReachable() {
        DescribeNamespaceRequest request =
                DescribeNamespaceRequest.newBuilder().setNamespace(namespace).build();
        if (server.callOnce(service -> service.describeNamespace(request), Status.Code.NOT_FOUND)
                .isEmpty()) {
            throw new InvalidInputException(server + " has no namespace '" + namespace + "'");
        }
    }

    @Override
    public void submit(Job job) {
        StartWorkflowExecutionRequest request = StartWorkflowExecutionRequest.newBuilder()
                .setNamespace(namespace)
                .setWorkflowId(job.id())
                .setWorkflowIdReusePolicy(WorkflowIdReusePolicy.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE)
                .setRequestId(UUID.randomUUID().toString())
                .setWorkflowType(WorkflowType.newBuilder().setName(Protocol.WORKFLOW_TYPE))
                .setTaskQueue(TaskQueue.newBuilder().setName(job.queue()))
                .setInput(DefaultDataConverter.STANDARD_INSTANCE
                        .toPayloads(job, Labour.Cursor.START, 0L)
                        .orElseThrow())
                .build();
        var unused = server.call(service -> service.startWorkflowExecution(request), Status.Code.ALREADY_EXISTS);
    }

    @Override
    public Standing await(Job job, Duration timeout) throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        Standing standing = describe(job);
        while (!standing.ended() && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.sleep(Math.min(deadline - System.nanoTime(), POLL_INTERVAL.toNanos()));
            standing = describe(job);
        }
        if (standing.ended()) {
            lastActivity.remove(job.id());
        }
        return standing;
    }

    /**
     * Terminates the workflow, since cancelling it would need a worker. Running slices stop at their next heartbeat.
     */
    @Override
    public void cancel(Job job) {
        TerminateWorkflowExecutionRequest request = TerminateWorkflowExecutionRequest.newBuilder()
                .setNamespace(namespace)
                .setWorkflowExecution(workflowOf(job))
                .setReason("the run was cancelled")
                .build();
        var unused = server.call(service -> service.terminateWorkflowExecution(request), Status.Code.NOT_FOUND);
    }

    @Override
    public Serving serve(String queue, int slots, Labour labour) {
        WorkerPool pool = new WorkerPool(WorkflowClient.newInstance(
                server.stubs(),
                WorkflowClientOptions.newBuilder().setNamespace(namespace).build()));
        try {
            pool.start(queue, slots, labour);
            return pool;
        } catch (StatusRuntimeException e) {
            pool.close();
            throw server.failure(e);
        }
    }

    @Override
    public void close() {
        server.close();
    }

    private Standing describe(Job job) throws InterruptedException {
        DescribeWorkflowExecutionRequest request = DescribeWorkflowExecutionRequest.newBuilder()
                .setNamespace(namespace)
                .setExecution(workflowOf(job))
                .build();
        try {
            return server.call(service -> service.describeWorkflowExecution(request), Status.Code.NOT_FOUND)
                    .map(workflow -> standing(job, workflow))
                    .orElseGet(() -> new Standing(true, 0, null));
        } catch (UncheckedIOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw e;
        }
    }

    /** Reports a job that no worker takes. It watches the tasks, since Temporal lists a dead poller for minutes. */
    private Standing standing(Job job, DescribeWorkflowExecutionResponse workflow) {
        Standing standing = JobStatusReader.of(workflow);
        LastActivity now = new LastActivity(standing.done(), System.nanoTime());
        LastActivity last = lastActivity.merge(
                job.id(),
                now,
                (before, next) ->
                        before.done == next.done && JobStatusReader.isWaitingForWorker(workflow) ? before : next);
        return standing.ended() || now.nanos - last.nanos < IDLE_BEFORE_WARNING.toNanos()
                ? standing
                : new Standing(
                        false,
                        standing.done(),
                        "no worker is taking this run's trials; it waits until a 'trialgate worker' for this eval is free"
                                + (standing.trouble() == null ? "" : "; before that: " + standing.trouble()));
    }

    private static WorkflowExecution workflowOf(Job job) {
        return WorkflowExecution.newBuilder().setWorkflowId(job.id()).build();
    }
}
