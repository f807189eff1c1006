package io.trialgate.adapters.anthropic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Model;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A provider on loopback, for tests to extend. JSON is written with single quotes. */
abstract class LoopbackProvider {
    static final String QUESTION = "{'role': 'user', 'content': 'hi'}";
    static final String YES = "{'type': 'text', 'text': 'yes'}";
    static final String THINKING = "{'type': 'thinking', 'thinking': ' Hm. ', 'signature': 'c2ln+/=='}";
    static final String CALL = "{'type': 'tool_use', 'id': 't1', 'name': 'shop_find', 'input': {'q': 1.50}}";
    static final String SEARCH =
            "{'type': 'server_tool_use', 'id': 's1', 'name': 'web_search', 'input': {'query': 'x'}}";
    static final String FOUND = "{'type': 'web_search_tool_result', 'tool_use_id': 's1', 'content': []}";
    static final Model.Tool FIND = new Model.Tool("shop.find", "Finds.", json("{'type': 'object'}"));

    final Map<String, String> variables = new HashMap<>();
    final List<Value> requests = new CopyOnWriteArrayList<>();
    volatile int status = 200;
    volatile HttpExchange last;
    Value description = Value.MISSING;
    private final Queue<String> replies = new ConcurrentLinkedQueue<>(List.of(message("end_turn", YES)));
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                last = exchange;
                requests.add(Json.parse(exchange.getRequestBody().readAllBytes()));
                String reply = replies.size() > 1 ? replies.remove() : replies.element();
                exchange.getResponseHeaders()
                        .set("Content-Type", reply.startsWith("data:") ? "text/event-stream" : "application/json");
                exchange.sendResponseHeaders(status, 0);
                exchange.getResponseBody().write(reply.replace('\'', '"').getBytes(UTF_8));
            } catch (Json.MalformedException e) {
                throw new IOException(e);
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    /** Sets the next replies. The last one is repeated. */
    void reply(String... bodies) {
        replies.clear();
        replies.addAll(List.of(bodies));
    }

    static String message(String stopReason, String... blocks) {
        return "{'model': 'm-1', 'content': [" + String.join(", ", blocks) + "], 'stop_reason': '" + stopReason
                + "', 'usage': {'input_tokens': 1, 'cache_read_input_tokens': 20, 'cache_creation_input_tokens': 300,"
                + " 'output_tokens': 4}}";
    }

    Value sent() {
        return requests.get(requests.size() - 1);
    }

    String origin() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    Model model(String keys) {
        Value.Builder block = Value.object().put("model", "m").put("base_url", origin() + "/v1");
        json(keys.replace("ORIGIN", origin())).fields().forEach(block::put);
        return new Loading(Plugins.installed(), Path.of(""), true, new Problems(), new EnvironmentVariables(variables))
                .require(Spec.of(block.build(), Location.NONE), options -> {
                    Model model = new AnthropicProvider().create(options);
                    description = options.description();
                    return model;
                });
    }

    Model.Reply ask(String keys) throws Failure, InterruptedException {
        return model(keys).complete(request(QUESTION));
    }

    Failure failure(String keys) {
        return assertThrows(Failure.class, () -> ask(keys));
    }

    static Model.Request request(String messages) {
        return new Model.Request(Message.listFrom(json("[" + messages + "]")), List.of(FIND), null);
    }

    static Value json(String text) {
        try {
            return Json.parse(text.replace('\'', '"'));
        } catch (Json.MalformedException e) {
            throw new AssertionError(text, e);
        }
    }
}
