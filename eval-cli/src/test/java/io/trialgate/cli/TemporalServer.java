package io.trialgate.cli;

import io.temporal.api.history.v1.History;
import io.temporal.client.WorkflowClient;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Temporal's development server on loopback, in memory. */
final class TemporalServer implements AutoCloseable {
    private final Process process;
    private final int port;

    TemporalServer() throws IOException, InterruptedException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        ProcessBuilder command = new ProcessBuilder(
                System.getProperty("temporal"),
                "server",
                "start-dev",
                "--headless",
                "--ip",
                "127.0.0.1",
                "--port",
                String.valueOf(port),
                "--dynamic-config-value",
                "frontend.enableServerVersionCheck=false");
        command.environment().clear();
        command.environment()
                .putAll(Map.of("TEMPORAL_VERSION_CHECK_DISABLED", "1", "HOME", System.getProperty("java.io.tmpdir")));
        process = command.redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        for (int tries = 0; ; tries++) {
            try {
                Trialgate.builder().build().fleet(uri()).close();
                return;
            } catch (UncheckedIOException | InvalidInputException e) {
                if (tries == 100 || !process.isAlive()) {
                    close();
                    throw e;
                }
                Thread.sleep(300);
            }
        }
    }

    String uri() {
        return "temporal://127.0.0.1:" + port + "/default";
    }

    /** A workflow's histories, one for each time that it began anew, the last first. */
    List<History> histories(String workflow) {
        WorkflowServiceStubs stubs = WorkflowServiceStubs.newServiceStubs(WorkflowServiceStubsOptions.newBuilder()
                .setTarget("127.0.0.1:" + port)
                .build());
        try {
            List<History> all = new ArrayList<>();
            String run = "";
            do {
                History history = WorkflowClient.newInstance(stubs)
                        .fetchHistory(workflow, run)
                        .getHistory();
                all.add(history);
                run = history.getEvents(0)
                        .getWorkflowExecutionStartedEventAttributes()
                        .getContinuedExecutionRunId();
            } while (!run.isEmpty());
            return all;
        } finally {
            stubs.shutdownNow();
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
