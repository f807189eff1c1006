package io.trialgate.adapters.agent.server;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.trialgate.adapters.agent.command.ServerProcess;
import io.trialgate.domain.Effect;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The MCP client of one server. Requests come one at a time. A server that dies, hangs or answers nonsense is broken from
 * then on, and every failure is the environment's.
 */
final class ServerConnection implements AutoCloseable {
    /** When an attempt's time runs out, a request that has waited this long is what held it up. */
    private static final Duration PROMPT = Duration.ofMillis(100);
    /** How long a request is still waited for after an interrupt, so that what it changed can be seen. */
    private static final Duration GRACE = Duration.ofMillis(200);
    /** The client's own time limits are set past any of ours. */
    private static final Duration NEVER = Duration.ofDays(365);

    private static final int MAX_TOOLS = 1000;

    private final LineTransport transport;
    private final McpAsyncClient client;
    private final Duration timeout;
    private volatile @Nullable Pending pending;

    private record Pending(String request, long sinceNanos) {}

    ServerConnection(ServerProcess process, Duration timeout) {
        this.timeout = timeout;
        transport = new LineTransport(process);
        client = McpClient.async(transport)
                .clientInfo(McpSchema.Implementation.builder("trialgate", "1").build())
                .requestTimeout(NEVER)
                .initializationTimeout(NEVER)
                // The runtime checks arguments, and the client's own validator is slow to load.
                .jsonSchemaValidator((schema, content) -> ValidationResponse.asValid(""))
                .build();
    }

    void initialize() throws Failure {
        var unused = await("initialize", client.initialize());
    }

    /** Each tool as an eval file would declare it. They are sorted by name, since a server's order may vary. */
    Map<String, Value> listTools() throws Failure {
        Map<String, Value> tools = new TreeMap<>();
        String cursor = null;
        for (int page = 0; page < MAX_TOOLS && tools.size() <= MAX_TOOLS; page++) {
            McpSchema.ListToolsResult listed = await("tools/list", client.listTools(cursor));
            for (McpSchema.Tool tool : listed.tools()) {
                if (tools.put(tool.name(), declaration(tool)) != null) {
                    throw transport.fail("lists two tools named " + Words.quote(tool.name()));
                }
            }
            cursor = listed.nextCursor();
            if ((cursor == null || cursor.isEmpty()) && tools.size() <= MAX_TOOLS) {
                return tools;
            }
        }
        throw transport.fail(
                "lists more than the limit of " + Words.count(MAX_TOOLS, "tool") + ", or as many pages of them");
    }

    /** Of the protocol's errors, only invalid arguments are the caller's doing. */
    CallResult call(String tool, Value arguments) throws Failure {
        McpSchema.CallToolRequest request = McpSchema.CallToolRequest.builder(tool)
                .arguments(transport.unmarshalFrom(arguments, new TypeRef<Map<String, Object>>() {}))
                .build();
        return await(
                "the call of " + tool,
                client.callTool(request)
                        .map(result -> new CallResult(
                                result.content().stream()
                                        .map(LineTransport::valueOf)
                                        .toList(),
                                result.structuredContent() == null
                                        ? Value.MISSING
                                        : Value.from(result.structuredContent()),
                                Boolean.TRUE.equals(result.isError())))
                        .onErrorResume(
                                McpError.class,
                                error -> error.getJsonRpcError().code() == McpSchema.ErrorCodes.INVALID_PARAMS
                                        ? Mono.just(CallResult.error(
                                                error.getJsonRpcError().message()))
                                        : Mono.error(error)));
    }

    /** True if the server has said, since this was last asked, that its tools changed. */
    boolean takeToolsChanged() {
        return transport.takeToolsChanged();
    }

    void throwIfBroken() throws Failure {
        if (transport.failure().isDone()) {
            throw transport.failure().join();
        }
    }

    /** Why the server is broken or keeps a request waiting, if it does. It may be asked from any thread. */
    Optional<Failure> outage() {
        Pending waiting = pending;
        if (transport.failure().isDone()) {
            return Optional.of(transport.failure().join());
        }
        return waiting != null && System.nanoTime() - waiting.sinceNanos >= PROMPT.toNanos()
                ? Optional.of(transport.describe(unansweredAtEnd(waiting.request)))
                : Optional.empty();
    }

    @Override
    public void close() {
        transport.close();
    }

    private static Value declaration(McpSchema.Tool tool) {
        boolean readsOnly = tool.annotations() != null
                && Boolean.TRUE.equals(tool.annotations().readOnlyHint());
        return Value.object()
                .put("name", tool.name())
                .put("description", tool.description())
                .put("parameters", Value.from(tool.inputSchema()))
                .put("effect", Words.of(readsOnly ? Effect.READ : Effect.WRITE))
                .build();
    }

    private static String unansweredAtEnd(String request) {
        return "had not answered " + request + " when the attempt ended";
    }

    /** An interrupt stays set, and the result is then the answer or a failure, since the call may have had its effect. */
    private <T> T await(String request, Mono<T> sending) throws Failure {
        throwIfBroken();
        pending = new Pending(request, System.nanoTime());
        CompletableFuture<T> answer = sending.single().toFuture();
        CompletableFuture<Object> end = CompletableFuture.anyOf(answer, transport.failure());
        boolean interrupted = false;
        try {
            try {
                end.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                interrupted = true;
                Uninterruptibles.getUninterruptibly(end, GRACE);
            }
            if (!answer.isDone()) {
                throw transport.failure().join();
            }
            return requireNonNull(Uninterruptibles.getUninterruptibly(answer));
        } catch (TimeoutException e) {
            throw transport.fail(
                    interrupted
                            ? unansweredAtEnd(request)
                            : "did not answer " + request + " within the environment's timeout of "
                                    + Words.time(timeout));
        } catch (ExecutionException e) {
            throw transport.fail("gave no usable answer to " + request + ": "
                    + Words.shorten(String.valueOf(Throwables.getRootCause(e).getMessage()), 300));
        } finally {
            pending = null;
            answer.cancel(false);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
