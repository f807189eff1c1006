package io.trialgate.adapters.agent.mcp;

import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpServer;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** One attempt's server on loopback. Attempts share no port, thread or state, and nothing is left once it is closed. */
final class McpEndpoint implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final int MAX_REQUESTS_AT_ONCE = 16;
    private static final int MAX_WAITING_CONNECTIONS = 256;

    private final HttpServer server;
    private final McpProtocol protocol;
    private final String path = "/" + UUID.randomUUID() + "/mcp";
    private final ExecutorService workers = Executors.newFixedThreadPool(
            MAX_REQUESTS_AT_ONCE,
            new ThreadFactoryBuilder()
                    .setNameFormat("trialgate-tools")
                    .setDaemon(true)
                    .build());
    private boolean stopped;

    private McpEndpoint(HttpServer server, Attempt attempt) {
        this.server = server;
        protocol = new McpProtocol(attempt);
        server.createContext("/", new McpHttpHandler(path, protocol));
        server.setExecutor(workers);
        server.start();
    }

    static McpEndpoint open(Attempt attempt) throws Failure {
        try {
            return new McpEndpoint(
                    HttpServer.create(new InetSocketAddress(InetAddresses.forString(HOST), 0), MAX_WAITING_CONNECTIONS),
                    attempt);
        } catch (IOException e) {
            throw Failure.unreachable("the tools could not be served on " + HOST + ": " + e.getMessage());
        }
    }

    String url() {
        return "http://" + HOST + ":" + server.getAddress().getPort() + path;
    }

    /**
     * Takes no more calls, and lets those under way end: a target that did not wait for a result has still made the call.
     *
     * @throws Failure the environment's, if a call could not be handled
     */
    void finish() throws Failure, InterruptedException {
        stop();
        workers.shutdown();
        workers.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        protocol.requireNoCrash();
    }

    /** Interrupts any call that is under way, and waits for it. */
    @Override
    public void close() {
        stop();
        workers.shutdownNow();
        Uninterruptibles.awaitTerminationUninterruptibly(workers);
    }

    private void stop() {
        if (!stopped) {
            stopped = true;
            // On an interrupted thread, the server would not wait until its port is closed.
            boolean interrupted = Thread.interrupted();
            server.stop(0);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
