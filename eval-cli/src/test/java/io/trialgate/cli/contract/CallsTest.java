package io.trialgate.cli.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.trialgate.adapters.agent.command.CommandTargetProvider;
import io.trialgate.adapters.agent.http.HttpTargetProvider;
import io.trialgate.adapters.openai.OpenAiProvider;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import io.trialgate.testkit.contract.Adapters;
import io.trialgate.testkit.contract.Backend;
import io.trialgate.testkit.contract.Backend.State;
import io.trialgate.testkit.contract.ModelContract;
import io.trialgate.testkit.contract.ProviderContract;
import io.trialgate.testkit.contract.TargetContract;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class CallsTest {
    private static final Map<String, String> SECRETS = Map.of("KEY", "made-up-secret-0123");

    @TestFactory
    Stream<DynamicNode> providers() {
        return Stream.of(
                        ProviderContract.of(
                                new OpenAiProvider(),
                                model("https://example.com", "chat")
                                        .with("api_key_env", "KEY")
                                        .with("parameters", Map.of("seed", 1)),
                                SECRETS),
                        ProviderContract.of(
                                new HttpTargetProvider(),
                                service("https://example.com").with("headers_env", Map.of("X-Key", "KEY")),
                                SECRETS),
                        ProviderContract.of(
                                new CommandTargetProvider(), program("cat").with("env", List.of("KEY")), SECRETS))
                .flatMap(Function.identity());
    }

    @TestFactory
    Stream<DynamicNode> chatCompletions() {
        return openAi("chat", "/messages/0/content", """
                {"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": %s}}]}""");
    }

    @TestFactory
    Stream<DynamicNode> responses() {
        return openAi("responses", "/input/0/content", """
                {"status": "completed", "output": [{"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": %s}]}]}""");
    }

    @TestFactory
    Stream<DynamicNode> httpTarget() {
        return TargetContract.of(backend ->
                Adapters.create(new HttpTargetProvider(), service(serve(backend, "/input", "{\"input\": %s}"))));
    }

    @TestFactory
    Stream<DynamicNode> commandTarget() {
        Map<State, String> scripts = Map.of(
                State.ECHOING, "cat", State.HANGING, "sleep 60", State.UNAVAILABLE, "exit 75", State.FAILING, "exit 1");
        return TargetContract.of(
                backend -> Adapters.create(new CommandTargetProvider(), program(scripts.get(backend.state()))),
                State.UNREACHABLE,
                State.THROTTLING,
                State.REFUSING_KEY);
    }

    private static Stream<DynamicNode> openAi(String api, String question, String reply) {
        return ModelContract.of(backend ->
                Adapters.create(new OpenAiProvider(), model(serve(backend, question, reply), api), Map.of()));
    }

    private static Spec model(String address, String api) {
        return Spec.type("openai")
                .with("model", "m")
                .with("base_url", address + "/v1")
                .with("api", api);
    }

    private static Spec service(String address) {
        return Spec.type("http").with("url", address + "/ask").with("output", "/input");
    }

    private static Spec program(String script) {
        return Spec.type("command").with("command", List.of("sh", "-c", script)).with("output", "/input");
    }

    /** Starts a server that puts what is at a pointer of each request into a reply, and returns its address. */
    private static String serve(Backend backend, String question, String reply) {
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 64);
            server.createContext("/", exchange -> {
                String body = reply.replace("%s", Json.write(read(exchange).at(question)));
                backend.received();
                switch (backend.state()) {
                    case ECHOING -> send(exchange, 200, body);
                    case THROTTLING -> send(exchange, 429, "{}");
                    case UNAVAILABLE -> send(exchange, 503, "{}");
                    case REFUSING_KEY -> send(exchange, 401, "{}");
                    case FAILING ->
                        send(
                                exchange,
                                400,
                                "{\"error\": {\"code\": \"context_length_exceeded\", \"message\": \"too long\"}}");
                    case HANGING, UNREACHABLE -> {}
                }
            });
            server.start();
            String address = "http://127.0.0.1:" + server.getAddress().getPort();
            if (backend.state() == State.UNREACHABLE) {
                server.stop(0);
            } else {
                backend.closeAfterwards(() -> server.stop(0));
            }
            return address;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Value read(HttpExchange exchange) throws IOException {
        try {
            return Json.parse(exchange.getRequestBody().readAllBytes());
        } catch (Json.MalformedException e) {
            throw new IOException(e);
        }
    }

    private static void send(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }
}
