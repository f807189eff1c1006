package io.trialgate.adapters.gemini;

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
import io.trialgate.ports.ModelProvider;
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
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** An imitation of Gemini on loopback, for tests to extend. JSON is written with single quotes. */
abstract class LoopbackGemini {
    static final Message QUESTION = Message.from(json("{'role': 'user', 'content': 'hi'}"));

    final Map<String, String> variables = new HashMap<>();
    volatile int status = 200;
    volatile String reply = replyOf("STOP", "{'text': 'yes'}");
    volatile Value sent = Value.MISSING;
    volatile HttpExchange last;
    Value description = Value.MISSING;
    private HttpServer server;

    @BeforeEach
    void listen() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            last = exchange;
            sent = json(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(reply.replace('\'', '"').getBytes(UTF_8));
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void close() {
        server.stop(0);
    }

    String origin() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    static String replyOf(String finishReason, String parts) {
        return "{'candidates': [{'content': {'role': 'model', 'parts': [" + parts + "]}, 'finishReason': '"
                + finishReason + "'}]}";
    }

    Model model(String keys) {
        Value.Builder block =
                json("{'type': 'gemini', 'model': 'm', 'base_url': '" + origin() + "/v1beta'}").toBuilder();
        json(keys.replace("ORIGIN", origin())).fields().forEach(block::put);
        Loading loading = new Loading(
                Plugins.installed(), Path.of(""), true, new Problems(), new EnvironmentVariables(variables));
        return loading.require(Spec.of(block.build(), Location.NONE), options -> {
            Model created = options.provider(ModelProvider.class, "model").create(options);
            description = options.description();
            return created;
        });
    }

    Model.Reply ask(String keys) throws Failure, InterruptedException {
        return model(keys).complete(Model.Request.of(List.of(QUESTION)));
    }

    Model.Reply ask(Message... messages) throws Failure, InterruptedException {
        return model("{}").complete(Model.Request.of(List.of(messages)));
    }

    Failure failure(String keys) {
        return assertThrows(Failure.class, () -> ask(keys));
    }

    static Value json(String text) {
        try {
            return Json.parse(text.replace('\'', '"'));
        } catch (Json.MalformedException e) {
            throw new IllegalArgumentException(text, e);
        }
    }
}
