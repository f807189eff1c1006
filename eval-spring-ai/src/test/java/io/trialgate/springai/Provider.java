package io.trialgate.springai;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;

/** A provider on loopback that gives scripted replies in order, and then "Done." Each uses 10 and 2 tokens. */
final class Provider implements BeforeEachCallback, AfterEachCallback {
    final List<Value> requests = new CopyOnWriteArrayList<>();
    private final Queue<Reply> script = new ConcurrentLinkedQueue<>();
    private HttpServer server;

    private record Reply(int status, Map<String, ?> body, String finishReason) {}

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        stop();
    }

    void stop() {
        server.stop(0);
    }

    ChatModel model() {
        return OpenAi.chat("http://127.0.0.1:" + server.getAddress().getPort());
    }

    ChatClient.Builder client() {
        return ChatClient.builder(model());
    }

    void says(String text, String finishReason) {
        script.add(new Reply(200, Map.of("role", "assistant", "content", text), finishReason));
    }

    void calls(String tool, String arguments) {
        Object call = Completions.call(0, "call_" + script.size(), tool, arguments);
        script.add(new Reply(200, Map.of("role", "assistant", "tool_calls", List.of(call)), "tool_calls"));
    }

    void fails(int status, String code) {
        script.add(new Reply(status, Map.of("error", Map.of("code", code, "message", "No.")), ""));
    }

    /** The content of each message of a request. */
    List<String> contents(int request) {
        return requests.get(request).get("messages").items().stream()
                .map(message -> message.get("content").text())
                .toList();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Value request =
                    Json.parseOrText(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            if (script.isEmpty()) {
                says("Done.", "stop");
            }
            Reply reply = script.remove();
            boolean streamed = reply.status == 200 && request.get("stream").isTrue();
            Object usage = Completions.usage(10, 2);
            String body = streamed
                    ? Completions.chunks(reply.body, reply.finishReason, usage).stream()
                            .map(data -> "data: " + json(data) + "\n\n")
                            .collect(joining())
                    : json(reply.status == 200 ? Completions.whole(reply.body, reply.finishReason, usage) : reply.body);
            exchange.getResponseHeaders().set("Content-Type", streamed ? "text/event-stream" : "application/json");
            exchange.sendResponseHeaders(reply.status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    private static String json(Object data) {
        return data instanceof String text ? text : Json.write(Value.from(data));
    }
}
