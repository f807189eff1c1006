package io.trialgate.adapters.openai;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A provider on loopback, for tests to extend. JSON is written with single quotes. */
abstract class LoopbackProvider {
    static final String YES = "{'model': 'm-1', 'choices': [{'message': {'content': 'yes'}, 'finish_reason': 'stop'}]}";
    static final Value QUESTION = json("{'role': 'user', 'content': 'hi'}");

    final Map<String, String> variables = new HashMap<>();
    final Map<String, String> replyHeaders = new ConcurrentHashMap<>();
    volatile int status = 200;
    volatile String reply = YES;
    volatile Value sent = Value.MISSING;
    volatile HttpExchange last;
    Value description = Value.MISSING;
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                last = exchange;
                sent = Json.parse(exchange.getRequestBody().readAllBytes());
                replyHeaders.forEach(exchange.getResponseHeaders()::add);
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

    String origin() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    Model model(String keys) {
        Value.Builder block =
                json("{'type': 'openai', 'model': 'm'}").toBuilder().put("base_url", origin() + "/v1");
        json(keys.replace("ORIGIN", origin())).fields().forEach(block::put);
        return new Loading(Plugins.installed(), Path.of(""), true, new Problems(), new EnvironmentVariables(variables))
                .require(Spec.of(block.build(), Location.NONE), options -> {
                    Model model = options.provider(ModelProvider.class, "model").create(options);
                    description = options.description();
                    return model;
                });
    }

    Model.Reply ask(String keys, Value... after) throws Failure, InterruptedException {
        return model(keys)
                .complete(new Model.Request(
                        Stream.concat(Stream.of(QUESTION), Stream.of(after)).toList(), List.of(), null));
    }

    Failure failure(String keys) {
        return assertThrows(Failure.class, () -> ask(keys));
    }

    static Model.Request withToolAndFormat() {
        return new Model.Request(
                List.of(QUESTION),
                List.of(new Model.Tool("find", "Finds.", json("{'type': 'object'}"))),
                new Model.Format("verdict", json("{'type': 'object', 'additionalProperties': false}")));
    }

    static Value json(String text) {
        try {
            return Json.parse(text.replace('\'', '"'));
        } catch (Json.MalformedException e) {
            throw new AssertionError(text, e);
        }
    }
}
