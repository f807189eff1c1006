package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the command against a real llama.cpp server, over OpenAI's and Anthropic's protocols. It needs {@code -Dllama.server=PATH}. */
@Timeout(120)
class LlamaServerIT {
    private static final int CONTEXT = 512;
    private static final String SCHEMA =
            "{type: object, required: [days], properties: {days: {enum: [30]}}, additionalProperties: false}";

    private static LlamaServer server;

    @TempDir
    Path folder;

    @BeforeAll
    @Timeout(120)
    static void start(@TempDir Path modelFolder) throws Exception {
        server = LlamaServer.start(modelFolder, CONTEXT);
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"chat", "chat streamed", "responses", "responses streamed", "anthropic", "anthropic streamed"})
    void aReplyComesWithItsUsageAndRevision(String api) throws Exception {
        Value result = run(
                Exit.DONE,
                api,
                "system: Be brief., price: {input: 0, output: 1000000}",
                "{id: a, input: \"Return? é😀\"}");
        Value trial = trial("a");
        assertThat(trial.get("output").text()).isEqualTo(TinyModel.SENTENCE);
        assertThat(trial.get("model_revision").text()).isEqualTo(LlamaServer.REVISION);
        assertThat(trial.get("finish").isMissing()).isTrue();
        assertThat(result.at("/suites/s/metrics/ttft_p95/value").isNumber()).isEqualTo(api.endsWith("streamed"));

        // Each word is a token, and so is the end. A prompt has a token for each byte.
        int written = TinyModel.WORDS.size() + 1;
        int read = trial.at("/usage/input_tokens").number().intValueExact();
        assertThat(read).isBetween("Be brief.Return? é😀".getBytes(UTF_8).length, CONTEXT);
        assertThat(trial.at("/usage/output_tokens")).isEqualTo(Value.of(written));
        assertThat(result.at("/suites/s/metrics/tokens/value")).isEqualTo(Value.of(read + written));
        assertThat(result.at("/suites/s/metrics/cost/value")).isEqualTo(Value.of(written));
    }

    @ParameterizedTest
    @CsvSource({
        "chat, max_tokens",
        "chat streamed, max_tokens",
        "responses, max_output_tokens",
        "responses streamed, max_output_tokens",
        "anthropic, max_tokens",
        "anthropic streamed, max_tokens"
    })
    void aReplyThatIsCutOffSaysSo(String api, String limit) throws Exception {
        run(Exit.NO, api, "parameters: {" + limit + ": 3}", "{id: a, input: q}");
        assertThat(trial("a").get("output").text()).isEqualTo("Returns are free");
        assertThat(trial("a").get("finish").text()).isEqualTo("cut_off");
    }

    @ParameterizedTest
    @ValueSource(strings = {"chat", "chat streamed", "responses", "responses streamed"})
    void structuredOutputFollowsItsSchema(String api) throws Exception {
        // This server's Responses endpoint ignores text.format, and takes the parameter of Chat Completions instead.
        String format = api.startsWith("chat")
                ? "output_schema: " + SCHEMA
                : "parameters: {response_format: {type: json_schema, json_schema: {name: a, schema: " + SCHEMA + "}}}";
        run(Exit.NO, api, format, "{id: a, input: q}");
        assertThat(Json.parse(trial("a").get("output").text())).isEqualTo(Value.from(Map.of("days", 30)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"chat", "chat streamed", "responses", "responses streamed", "anthropic", "anthropic streamed"})
    void aContextOverflowIsTheTargetsFaultAndTheRunGoesOn(String api) throws Exception {
        String tooLong = "word ".repeat(CONTEXT);
        run(Exit.NO, api, "retries: 2", "{id: long, input: " + tooLong + "}, {id: short, input: q}");
        assertThat(trial("long").get("status").text()).isEqualTo("target_error");
        assertThat(trial("long").get("errors").items())
                .singleElement()
                .satisfies(error -> assertThat(error.text()).contains("context size"));
        assertThat(trial("short").get("status").text()).isEqualTo("passed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"chat", "chat streamed", "responses", "responses streamed", "anthropic", "anthropic streamed"})
    void requestsThatFillTheSharedCacheTogetherAreTriedAgainAndNeverBlamed(String api) throws Exception {
        // Each prompt fits alone and no two fit together. Each starts differently, so that none shares a prefix.
        String cases = IntStream.range(0, 8)
                .mapToObj(i -> "{input: " + (i + "word").repeat(CONTEXT / 8) + "}")
                .collect(joining(", "));
        try (LlamaServer busy = LlamaServer.start(folder, CONTEXT, 4)) {
            run(busy, Exit.DONE, api, "retries: 8", cases);
        }
        assertThat(Typed.command(folder.resolve("store"), false, "trials", "latest", "--json")
                        .out())
                .contains("Context size has been exceeded");
    }

    @ParameterizedTest
    @ValueSource(strings = {"anthropic", "anthropic streamed"})
    void aHistoryWithToolsIsTakenAndARepeatedPromptIsReadFromTheServersCache(String api) throws Exception {
        String history = """
                input: [{role: user, content: q}, {role: assistant, tool_calls: [{id: c, function: {name: look, arguments: "{}"}}]},
                  {role: tool, tool_call_id: c, content: "30"}, {role: assistant, content: a}, {role: user, content: q}]""";
        for (int times = 0; times < 2; times++) {
            run(Exit.DONE, api, "system: Be brief., prompt_cache: true", "{id: a, " + history + "}");
        }
        Value usage = trial("a").get("usage");
        assertThat(usage.get("cached_input_tokens").number())
                .isPositive()
                .isLessThan(usage.get("input_tokens").number());
    }

    @ParameterizedTest
    @ValueSource(strings = {"chat streamed", "responses streamed"})
    void aConnectionThatTheServerClosesAfterAStreamIsNoOutage(String api) throws Exception {
        String cases =
                IntStream.range(0, 200).mapToObj(i -> "{input: q" + i + "}").collect(joining(", "));
        run(Exit.DONE, api, "retries: 0", cases);
    }

    @Test
    void theLocalModelExampleGetsATeamForEveryTicket() throws Exception {
        Typed run = Typed.command(
                folder,
                false,
                "run",
                "../examples/local-model/eval.yaml",
                "--set",
                "target.base_url=" + server.baseUrl());
        assertThat(run.exit()).as(run.err()).isEqualTo(Exit.NO);
        List<String> trials = Typed.command(folder, false, "trials", "latest", "--json")
                .out()
                .lines()
                .toList();
        assertThat(trials).hasSize(5);
        for (String trial : trials) {
            assertThat(Json.parse(Json.parse(trial).get("output").text())
                            .get("team")
                            .text())
                    .isIn("billing", "shipping", "account");
        }
    }

    private Value run(int exit, String api, String targetKeys, String cases) throws Exception {
        return run(server, exit, api, targetKeys, cases);
    }

    /** Runs cases that pass if the output is the model's whole sentence. */
    private Value run(LlamaServer at, int exit, String api, String targetKeys, String cases) throws Exception {
        Path eval = Files.writeString(folder.resolve("eval.yaml"), """
                name: llama
                target: {model: any, base_url: "%s", %s, %s}
                suites: [{name: s, graders: [{type: equals, value: %s}], cases: [%s]}]
                """.formatted(
                        at.baseUrl(), protocolKeys(api), targetKeys, TinyModel.SENTENCE, cases));
        Typed run = Typed.command(folder.resolve("store"), false, "run", eval.toString(), "--json");
        assertThat(run.exit()).as(run.out() + run.err()).isEqualTo(exit);
        return run.json();
    }

    private static String protocolKeys(String api) {
        String protocol = api.replace(" streamed", "");
        return (protocol.equals("anthropic") ? "type: anthropic" : "type: openai, api: " + protocol) + ", stream: "
                + api.endsWith("streamed");
    }

    private Value trial(String id) throws Exception {
        return Typed.command(folder.resolve("store"), false, "trials", "latest", "--case", id, "--json")
                .json();
    }
}
