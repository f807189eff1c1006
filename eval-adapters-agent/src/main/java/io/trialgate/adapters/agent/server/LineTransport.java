package io.trialgate.adapters.agent.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.trialgate.adapters.agent.command.ServerProcess;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import reactor.core.publisher.Mono;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Carries the MCP client's messages to and from a server's process, one a line. The client's own transport would start the
 * process itself, with all of our variables, and leave its children running.
 */
final class LineTransport implements McpClientTransport {

    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private final ServerProcess process;
    /** A write blocks for as long as the server does not read. */
    private final ExecutorService writer = Executors.newSingleThreadExecutor(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("trialgate-server-input")
            .build());

    private final CompletableFuture<Failure> failure = new CompletableFuture<>();
    private final AtomicReference<JSONRPCRequest> unanswered = new AtomicReference<>();
    private final AtomicBoolean toolsChanged = new AtomicBoolean();
    private volatile String strayLine = "";

    LineTransport(ServerProcess process) {
        this.process = process;
    }

    /** One of the client's records as JSON. */
    static Value valueOf(Object record) {
        return Value.from(MAPPER.convertValue(record, Object.class));
    }

    /** Completes with the first thing that broke the server. */
    CompletableFuture<Failure> failure() {
        return failure;
    }

    /** Takes the server for broken, and returns the first cause of that. */
    @CanIgnoreReturnValue
    Failure fail(String what) {
        failure.complete(describe(what));
        return failure.join();
    }

    Failure describe(String what) {
        return Failure.environment("the MCP server " + what
                        + (strayLine.isEmpty()
                                ? ""
                                : "; it printed " + Words.quote(strayLine) + ", which is no MCP message"))
                .withoutRetry();
    }

    boolean takeToolsChanged() {
        return toolsChanged.getAndSet(false);
    }

    @Override
    public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
        Thread reader =
                new Thread(() -> fail(process.readLines(line -> receive(line, handler))), "trialgate-server-output");
        reader.setDaemon(true);
        return Mono.fromRunnable(reader::start);
    }

    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
        return Mono.fromRunnable(() -> {
            byte[] line = (Json.write(valueOf(message)) + "\n").getBytes(UTF_8);
            if (message instanceof JSONRPCRequest request) {
                unanswered.set(request);
            }
            writer.execute(() -> write(line));
        });
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
        return MAPPER.readValue(Json.write(Value.from(data)), MAPPER.constructType(type.getType()));
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.fromRunnable(this::close);
    }

    @Override
    public void close() {
        fail("was stopped");
        process.close();
        writer.shutdown();
    }

    private void write(byte[] line) {
        try {
            process.input().write(line);
            process.input().flush();
        } catch (IOException e) {
            fail(process.describeEnd());
        }
    }

    private void receive(byte[] line, Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> client) {
        try {
            if (!failure.isDone()) {
                messageIn(line)
                        .ifPresent(message -> client.apply(Mono.just(message)).subscribe());
            }
        } catch (Failure nonsense) {
            failure.complete(nonsense);
        }
    }

    /** Empty for a notification, and for a log: a line that does not claim to be JSON-RPC. */
    private Optional<JSONRPCMessage> messageIn(byte[] line) throws Failure {
        String text = new String(line, UTF_8).strip();
        if (!text.startsWith("{") || !text.contains("\"jsonrpc\"")) {
            strayLine = text.isEmpty() ? strayLine : text;
            return Optional.empty();
        }
        Value message;
        try {
            message = Json.parse(line);
        } catch (Json.MalformedException e) {
            throw describe("sent a message that is not JSON: " + e.getMessage());
        }
        Value id = message.get("id");
        if (message.get("jsonrpc").isMissing()) {
            return Optional.empty();
        } else if (!message.get("method").isText()) {
            return Optional.of(response(message));
        } else if (!id.isAbsent()) {
            return Optional.of(new JSONRPCRequest(
                    message.get("method").text(), unmarshalFrom(id, new TypeRef<Object>() {}), Map.of()));
        } else if (message.get("method").text().equals(McpSchema.METHOD_NOTIFICATION_TOOLS_LIST_CHANGED)) {
            toolsChanged.set(true);
        }
        return Optional.empty();
    }

    private JSONRPCResponse response(Value message) throws Failure {
        JSONRPCRequest request = unanswered.getAndSet(null);
        Value result = message.get("result");
        Value error = message.get("error");
        if (request != null && message.get("id").equals(Value.from(request.id()))) {
            if (error.isAbsent() && isWellFormed(request.method(), result)) {
                return JSONRPCResponse.result(request.id(), result);
            } else if (result.isAbsent()
                    && error.get("code").isNumber()
                    && error.get("message").isText()) {
                return JSONRPCResponse.error(
                        request.id(),
                        new JSONRPCResponse.JSONRPCError(
                                error.get("code").number().intValue(),
                                error.get("message").text()));
            }
        }
        throw describe("sent what is no answer to " + (request == null ? "any request" : request.method()) + ": "
                + Words.shorten(Json.write(message), 300));
    }

    private static boolean isWellFormed(String method, Value result) {
        return switch (method) {
            case McpSchema.METHOD_TOOLS_CALL -> CallResult.isWellFormed(result);
            case McpSchema.METHOD_TOOLS_LIST ->
                result.get("tools").isList()
                        && result.get("tools").items().stream()
                                .allMatch(tool -> tool.get("name").isText()
                                        && tool.get("inputSchema").isObject());
            default -> result.isObject();
        };
    }
}
