package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs in which an imitation of Gemini is the target, the judge and the simulated user. */
class GeminiRolesTest {
    private static final Map<String, Object> CALL =
            Map.of("functionCall", Map.of("name", "look"), "thoughtSignature", "CALL");
    private static final Map<String, Object> ANSWER = Map.of("text", "red", "thoughtSignature", "ANSWER");

    @TempDir
    Path folder;

    private final Trialgate trialgate = Trialgate.builder().build();
    private final List<Value> toTarget = new CopyOnWriteArrayList<>();
    private final List<Value> toOthers = new CopyOnWriteArrayList<>();
    private volatile Map<String, ?> grounding = Map.of();
    private HttpServer server;

    @BeforeEach
    void listen() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    @AfterEach
    void close() {
        server.stop(0);
    }

    @Test
    void itPlaysEveryRole() throws IOException {
        Run run = trialgate.run(
                eval(
                        "graders: [{type: rubric, rubric: It names a colour.}], cases: [{id: a, user_instructions: Ask once.}]"));

        assertThat(Talks.statuses(run)).containsExactly("a passed");
        assertThat(toOthers).hasSize(3).allSatisfy(request -> {
            List<Value> contents = request.get("contents").items();
            assertThat(contents.get(0).get("role").text()).isEqualTo("user");
            assertThat(contents.get(contents.size() - 1).get("role").text()).isEqualTo("user");
            assertThat(request.toString()).contains("systemInstruction").doesNotContain("ANSWER\"", "Hmm");
        });
        assertThat(toOthers.get(2).at("/generationConfig/responseJsonSchema").isObject())
                .isTrue();
    }

    @Test
    void signaturesReachALaterTurnFromTheCache() throws IOException {
        trialgate.run(
                eval("graders: [equals], cases: [{id: a, turns: [one], expected: red}]"), new RunOptions().cache());
        toTarget.clear();

        Run run = trialgate.run(
                eval("graders: [equals], cases: [{id: a, turns: [one, two], expected: red}]"),
                new RunOptions().cache());

        assertThat(Talks.statuses(run)).containsExactly("a passed");
        assertThat(toTarget).hasSize(1);
        assertThat(toTarget.get(0).at("/contents/1/parts")).isEqualTo(Value.from(List.of(CALL)));
        assertThat(toTarget.get(0).at("/contents/3/parts/1")).isEqualTo(Value.from(ANSWER));
    }

    @Test
    void aSearchThatIsNotAllowedFailsTheTrial() throws IOException {
        grounding = Map.of("webSearchQueries", List.of("colours"));
        Run run = trialgate.run(eval("""
                graders: [equals], cases: [{id: a, input: one, expected: red, allowed_tools: [look]}, {id: b, input: two, expected: red}]"""));

        assertThat(Talks.statuses(run)).containsExactly("a failed", "b passed");
    }

    private Eval eval(String suite) throws IOException {
        Path file = Files.writeString(folder.resolve("eval.yaml"), """
                name: e
                tools: [{name: look, effect: read, result: it is red}]
                suites: [{name: s, %s}]
                """.formatted(suite));
        Eval.Builder eval = Eval.from(file).target(model("target"));
        return suite.contains("user_instructions")
                ? eval.judge(model("judge")).simulatedUser(model("user")).build()
                : eval.build();
    }

    private Spec model(String name) {
        return Spec.type("gemini")
                .with("model", name)
                .with("base_url", "http://127.0.0.1:" + server.getAddress().getPort());
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Value request = Json.parse(exchange.getRequestBody().readAllBytes());
            String path = exchange.getRequestURI().getPath();
            (path.contains("target") ? toTarget : toOthers).add(request);
            boolean first = request.get("contents").items().size() == 1;
            List<?> parts = path.contains("target")
                    ? first ? List.of(CALL) : List.of(Map.of("text", "Hmm", "thought", true), ANSWER)
                    : List.of(Map.of(
                            "text",
                            path.contains("judge")
                                    ? "{\"reason\": \"It does.\", \"verdict\": \"pass\"}"
                                    : first ? "A colour?" : "###STOP###"));
            Object candidate =
                    Map.of("content", Map.of("parts", parts), "finishReason", "STOP", "groundingMetadata", grounding);
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody()
                    .write(Json.write(Value.from(Map.of("candidates", List.of(candidate))))
                            .getBytes(UTF_8));
        } catch (Json.MalformedException e) {
            throw new IOException(e);
        }
    }
}
