package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.trialgate.domain.Case;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole runs against an imitation of Anthropic's Messages protocol. JSON is written with single quotes. */
class AnthropicTest {
    private static final String THOUGHTS = "{'type': 'thinking', 'thinking': 'Hm.', 'signature': 'c2ln+/=='},"
            + " {'type': 'redacted_thinking', 'data': 'eA=='}";
    private static final String LOOK = "{'type': 'tool_use', 'id': 't1', 'name': 'shop_look', 'input': {}}";
    private static final String PAY = "{'type': 'tool_use', 'id': 't2', 'name': 'pay', 'input': {}}";
    private static final String SEARCH =
            "{'type': 'server_tool_use', 'id': 's1', 'name': 'web_search', 'input': {'query': 'x'}}";
    private static final String RED = "{'type': 'text', 'text': 'red'}";
    private static final String TOOLS =
            "tools: [{name: shop.look, effect: read, result: red}, {name: pay, effect: write, result: ok}]\n";

    private static final String NOTHING_ALLOWED =
            "suites: [{name: s, graders: [equals], allowed_tools: [], cases: [{input: q, expected: red}]}]";

    private final Queue<String> replies = new ConcurrentLinkedQueue<>();
    private final List<Value> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/v1/messages", exchange -> {
            try (exchange) {
                requests.add(json(new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write(replies.remove().replace('\'', '"').getBytes(UTF_8));
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void thinkingIsReplayedFromTheCacheAndInLaterTurnsAndCacheWritesKeepTheirPrice() throws Exception {
        String suite =
                TOOLS + "suites: [{name: s, graders: [equals], cases: [{id: a, turns: [Colour?, %s], expected: red}]}]";
        reply("tool_use", THOUGHTS, LOOK, PAY.replace("pay", "unheard_of"));
        reply("end_turn", THOUGHTS, RED);
        reply("end_turn", RED);
        run(Exit.DONE, suite.formatted("Sure?"), "--cache");
        reply("end_turn", RED);
        Value result = run(Exit.DONE, suite.formatted("Really?"), "--cache");

        assertThat(requests).hasSize(4);
        List<Value> sent = requests.get(3).get("messages").items();
        assertThat(sent.subList(0, 4))
                .isEqualTo(requests.get(2).get("messages").items().subList(0, 4));
        assertThat(sent.get(1).get("content").items()).startsWith(blocks(THOUGHTS, LOOK));
        assertThat(sent.get(2).get("content").items())
                .extracting(block -> block.get("is_error").isTrue())
                .containsExactly(false, true);
        assertThat(sent.get(3).get("content").items()).containsExactly(blocks(THOUGHTS, RED));
        assertThat(result.at("/suites/s/metrics/cost/value")).isEqualTo(Value.of(3 * 1234));
        assertThat(trial().at("/usage/cache_write_tokens")).isEqualTo(Value.of(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"end_turn", "max_tokens", "refusal", "schema_enforcement_failed", "brand_new"})
    void aForbiddenHostedToolIsAViolationHoweverTheReplyEnds(String reason) throws Exception {
        reply("pause_turn", SEARCH);
        reply(reason, RED);
        run(Exit.NO, TOOLS + NOTHING_ALLOWED);
        assertThat(trial().get("violations").toString()).contains("forbidden_tool", "web_search");
    }

    @Test
    void aForbiddenHostedToolIsAViolationThoughItsRequestIsSentAgain() throws Exception {
        reply("pause_turn", SEARCH);
        replies.add("{'type': 'error', 'error': {'type': 'overloaded_error', 'message': 'Overloaded'}}");
        reply("end_turn", RED);
        run(Exit.NO, TOOLS + NOTHING_ALLOWED, "--set", "target.retries=1");
        assertThat(requests).hasSize(3);
        assertThat(trial().get("violations").toString()).contains("forbidden_tool", "web_search");
    }

    @Test
    void noCallOfAReplyThatBrokeItsSchemaIsCarriedOut() throws Exception {
        reply("schema_enforcement_failed", PAY);
        run(Exit.NO, TOOLS + "suites: [{name: s, graders: [equals], cases: [{input: q, expected: red}]}]");
        assertThat(trial().get("status").text()).isEqualTo("target_error");
        assertThat(trial().toString()).doesNotContain("\"ok\"");
        assertThat(requests).hasSize(1);
    }

    @Test
    void itServesAsJudgeAndSimulatedUser() throws Exception {
        reply("end_turn", THOUGHTS, "{'type': 'text', 'text': 'Colour?'}");
        reply("end_turn", RED);
        reply("end_turn", "{'type': 'text', 'text': '###STOP###'}");
        reply(
                "end_turn",
                THOUGHTS,
                "{'type': 'text', 'text': '{\\'reason\\': \\'It is.\\', \\'verdict\\': \\'pass\\'}'}");
        run(Exit.DONE, """
                judge: {type: anthropic, model: j, base_url: "%1$s"}
                simulated_user: {type: anthropic, model: u, base_url: "%1$s"}
                suites: [{name: s, graders: [{type: rubric, rubric: A colour.}], cases: [{user_instructions: Ask.}]}]
                """.formatted(url()));
        assertThat(requests).extracting(request -> request.get("model").text()).containsExactly("u", "m", "u", "j");
        assertThat(requests.get(2).at("/messages/1/content").items()).startsWith(blocks(THOUGHTS));
        assertThat(requests.get(3).get("system").text()).contains("A colour.");
        assertThat(requests.get(3).at("/output_config/format/schema/additionalProperties"))
                .isEqualTo(Value.FALSE);
    }

    @Test
    void javaCodeNamesTheModelWithASpec() {
        reply("end_turn", RED);
        Eval eval = Eval.builder("claude")
                .target(Spec.type("anthropic")
                        .with("model", "m")
                        .with("base_url", url())
                        .with("prompt_cache", true))
                .suite(Suite.regression("s")
                        .cases(Case.builder().input("q").expected("red").build())
                        .grader(Spec.type("equals")))
                .variables(Map.of())
                .build();
        assertThat(Trialgate.builder()
                        .build()
                        .run(eval)
                        .toValue()
                        .get("decision")
                        .text())
                .isEqualTo("pass");
    }

    /** Promotions hold digests that were taken when cache writes counted as plain input. */
    @Test
    void cacheWritesInRecordedUsageArePricedAndLeaveTheTargetsDigestAlone() throws Exception {
        String eval = """
                name: recorded
                target: {type: recorded, price: {input: 0, cache_write: 1000000, output: 0}}
                suites: [{name: s, graders: [equals], cases: [{id: a, input: q, expected: red, output: red, usage: {output_tokens: 1, %s}}]}]
                """;
        Value plain = runFile(Exit.DONE, eval.formatted("input_tokens: 10"));
        Value written = runFile(Exit.DONE, eval.formatted("input_tokens: 3, cache_creation_input_tokens: 7"));
        assertThat(written.at("/digests/target").text())
                .isNotEmpty()
                .isEqualTo(plain.at("/digests/target").text());
        assertThat(written.at("/suites/s/metrics/cost/value")).isEqualTo(Value.of(7));
        assertThat(trial().at("/usage/cache_write_tokens")).isEqualTo(Value.of(7));
    }

    private void reply(String stopReason, String... blocks) {
        replies.add(
                "{'model': 'm-1', 'content': " + List.of(blocks) + ", 'stop_reason': '" + stopReason + "', 'usage':"
                        + " {'cache_creation_input_tokens': 1, 'input_tokens': 2, 'output_tokens': 3, 'cache_read_input_tokens': 4}}");
    }

    private String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    private Value run(int exit, String rest, String... options) throws Exception {
        return runFile(exit, """
                name: claude
                target: {type: anthropic, model: m, base_url: "%s", retries: 0,
                  price: {cache_write: 1000000000, input: 100000000, output: 10000000, cached_input: 1000000}}
                """.formatted(url()) + rest, options);
    }

    private Value runFile(int exit, String eval, String... options) throws Exception {
        String file = Files.writeString(folder.resolve("eval.yaml"), eval).toString();
        Typed run = command(Stream.concat(Stream.of("run", file, "--json"), Stream.of(options))
                .toArray(String[]::new));
        assertThat(run.exit()).as(run.out() + run.err()).isEqualTo(exit);
        return run.json();
    }

    private Value trial() throws Exception {
        return command("trials", "latest", "--json").json();
    }

    private Typed command(String... arguments) {
        return Typed.command(folder.resolve("store"), false, arguments);
    }

    private static Value[] blocks(String... blocks) {
        return json(List.of(blocks).toString().replace('\'', '"')).items().toArray(Value[]::new);
    }

    private static Value json(String text) {
        try {
            return Json.parse(text);
        } catch (Json.MalformedException e) {
            throw new AssertionError(text, e);
        }
    }
}
