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

/** One workflow for each job. Starting, following and ending it need the server alone, and no worker. */
final class TemporalExecutor implements TrialExecutor {
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);
    private static final Duration TOO_LONG_UNATTENDED = Duration.ofSeconds(5);

    private final Server server;
    private final String namespace;
    private final Map<String, Attended> attended = new ConcurrentHashMap<>();

    /** When a job was last seen to move, or to be in a worker's hands. */
    private record Attended(long done, long nanos) {}

    private TemporalExecutor(Server server, String namespace) {
        this.server = server;
        this.namespace = namespace;
    }

    static TrialExecutor at(Address address, EnvironmentVariables variables) {
        return new TemporalExecutor(new Server(address, variables), address.namespace());
    }

    @Override
    public void requireReachable() {
        DescribeNamespaceRequest request =
                DescribeNamespaceRequest.newBuilder().setNamespace(namespace).build();
        if (server.askOnce(service -> service.describeNamespace(request), Status.Code.NOT_FOUND)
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
                .setWorkflowType(WorkflowType.newBuilder().setName(Protocol.SITTING))
                .setTaskQueue(TaskQueue.newBuilder().setName(job.queue()))
                .setInput(DefaultDataConverter.STANDARD_INSTANCE
                        .toPayloads(job, Labour.Cursor.START, 0L)
                        .orElseThrow())
                .build();
        var unused = server.ask(service -> service.startWorkflowExecution(request), Status.Code.ALREADY_EXISTS);
    }

    @Override
    public Standing await(Job job, Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        Standing standing = look(job);
        while (!standing.ended() && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.sleep(Math.min(deadline - System.nanoTime(), BETWEEN_LOOKS.toNanos()));
            standing = look(job);
        }
        if (standing.ended()) {
            attended.remove(job.id());
        }
        return standing;
    }

    /** It terminates the workflow, since cancelling one takes a worker. Slices hear of it at their next heartbeat. */
    @Override
    public void cancel(Job job) {
        TerminateWorkflowExecutionRequest request = TerminateWorkflowExecutionRequest.newBuilder()
                .setNamespace(namespace)
                .setWorkflowExecution(workflowOf(job))
                .setReason("the run was cancelled")
                .build();
        var unused = server.ask(service -> service.terminateWorkflowExecution(request), Status.Code.NOT_FOUND);
    }

    @Override
    public Serving serve(String queue, int slots, Labour labour) {
        Station station = new Station(WorkflowClient.newInstance(
                server.stubs(),
                WorkflowClientOptions.newBuilder().setNamespace(namespace).build()));
        try {
            station.start(queue, slots, labour);
            return station;
        } catch (StatusRuntimeException e) {
            station.close();
            throw server.failure(e);
        }
    }

    @Override
    public void close() {
        server.close();
    }

    private Standing look(Job job) throws InterruptedException {
        DescribeWorkflowExecutionRequest request = DescribeWorkflowExecutionRequest.newBuilder()
                .setNamespace(namespace)
                .setExecution(workflowOf(job))
                .build();
        try {
            return server.ask(service -> service.describeWorkflowExecution(request), Status.Code.NOT_FOUND)
                    .map(workflow -> standing(job, workflow))
                    .orElseGet(() -> new Standing(true, 0, null));
        } catch (UncheckedIOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw e;
        }
    }

    /** The server lists a poller for minutes after its death, so it is the work that is watched. */
    private Standing standing(Job job, DescribeWorkflowExecutionResponse workflow) {
        Standing standing = Standings.of(workflow);
        Attended now = new Attended(standing.done(), System.nanoTime());
        Attended last = attended.merge(
                job.id(),
                now,
                (before, next) -> before.done == next.done && Standings.isUnattended(workflow) ? before : next);
        return standing.ended() || now.nanos - last.nanos < TOO_LONG_UNATTENDED.toNanos()
                ? standing
                : new Standing(
                        false,
                        standing.done(),
                        "no worker is taking this run's trials; it waits until a 'trialgate worker' for this eval is free");
    }

    private static WorkflowExecution workflowOf(Job job) {
        return WorkflowExecution.newBuilder().setWorkflowId(job.id()).build();
    }
}
