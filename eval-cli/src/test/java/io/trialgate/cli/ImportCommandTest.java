package io.trialgate.cli;

import static io.trialgate.cli.Otlp.chat;
import static io.trialgate.cli.Otlp.span;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImportCommandTest {
    @TempDir
    Path folder;

    private Typed type(String traces, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("traces.json"), traces);
        Stream<String> usual = Stream.of(
                "import",
                "traces",
                file.toString(),
                "-o",
                folder.resolve("out.jsonl").toString());
        return Typed.command(
                folder.resolve("store"),
                false,
                Stream.concat(usual, Stream.of(options)).toArray(String[]::new));
    }

    private List<Value> cases(String traces, String... options) throws Exception {
        Typed typed = type(
                traces, Stream.concat(Stream.of("--force"), Stream.of(options)).toArray(String[]::new));
        assertThat(typed.exit()).as(typed.err()).isZero();
        return Json.parse("[" + String.join(",", Files.readAllLines(folder.resolve("out.jsonl"))) + "]")
                .items();
    }

    private List<String> inputs(String traces, String... options) throws Exception {
        return cases(traces, options).stream()
                .map(row -> row.get("input").text())
                .toList();
    }

    private static String lines(Value... spans) {
        return Stream.of(spans).map(Otlp::line).collect(joining());
    }

    @Test
    void nestedAndRepeatedSpansCountOnce() throws Exception {
        Value inner = span(
                1,
                3,
                2,
                "gen_ai.request.model",
                "m",
                "gen_ai.usage.input_tokens",
                7,
                "gen_ai.prompt.10.role",
                "user",
                "gen_ai.prompt.10.content",
                "c",
                "gen_ai.prompt.2.role",
                "assistant",
                "gen_ai.prompt.2.content",
                "b",
                "gen_ai.prompt.1.role",
                "user",
                "gen_ai.prompt.1.content",
                "a");
        List<Value> cases = cases(lines(
                span(
                        1,
                        5,
                        1,
                        "gen_ai.operation.name",
                        "chat",
                        "gen_ai.usage.input_tokens",
                        20,
                        "gen_ai.prompt",
                        "later"),
                inner,
                span(1, 4, 2, "gen_ai.operation.name", "execute_tool", "gen_ai.tool.name", "find"),
                span(1, 1, 0, "gen_ai.operation.name", "invoke_agent", "gen_ai.usage.input_tokens", 27),
                span(1, 2, 1, "gen_ai.operation.name", "chat", "gen_ai.usage.input_tokens", 7),
                inner));
        assertThat(cases).hasSize(1);
        assertThat(cases.get(0).fields()).containsOnlyKeys("id", "input", "origin", "sensitivity", "metadata");
        assertThat(cases.get(0).get("input").items())
                .extracting(each -> each.get("content").text())
                .containsExactly("a", "b", "c");
        assertThat(cases.get(0).get("metadata")).isEqualTo(Json.parse("""
                {"time": "1970-01-02T00:00:01Z", "service": "shop", "model": "m", "model_calls": 2, "input_tokens": 27, "tools": ["find"]}"""));
    }

    @Test
    void readsEventsLogsAndOpenInference() throws Exception {
        Value event = span(1, 1, 0).toBuilder()
                .put(
                        "events",
                        Value.from(List.of(Map.of(
                                "name", "gen_ai.user.message", "attributes", Otlp.pairs("content", "by event")))))
                .build();
        Value log = Value.from(Map.of(
                "traceId",
                "02",
                "spanId",
                "01",
                "eventName",
                "gen_ai.user.message",
                "body",
                Otlp.typed(Map.of("content", "by log"))));
        String older = "[{\"batches\":[{\"instrumentationLibrarySpans\":[{\"spans\":["
                + span(3, 1, 0, "openinference.span.kind", "CHAIN", "input.value", "by chain").toBuilder()
                        .put("traceId", "A".repeat(22) + "==")
                        .build()
                + "]}]}]}]";
        assertThat(inputs(lines(event) + "{\"resourceLogs\":[{\"scopeLogs\":[{\"logRecords\":[" + log + "]}]}]}\n"
                        + older))
                .containsExactlyInAnyOrder("by event", "by log", "by chain");
    }

    @Test
    void aSampleDependsOnTheSeedAndNotOnOrder() throws Exception {
        String forward = lines(
                IntStream.range(1, 60).mapToObj(i -> chat(i, "q" + i % 40)).toArray(Value[]::new));
        String backward = lines(IntStream.range(1, 60)
                .mapToObj(i -> chat(60 - i, "q" + (60 - i) % 40))
                .toArray(Value[]::new));
        assertThat(cases(forward, "--sample", "5"))
                .hasSize(5)
                .isEqualTo(cases(backward, "--sample", "5"))
                .isNotEqualTo(cases(forward, "--sample", "5", "--seed", "1"));
        assertThat(cases(forward)).hasSize(40);
        assertThat(cases(forward, "--keep-duplicates")).hasSize(59);
    }

    @ParameterizedTest
    @CsvSource({
        "--since=1970-01-03, bc",
        "--until=1970-01-03, a",
        "--model=m1, ac",
        "--service=shop, abc",
        "--errors-only, b",
        "--attribute=tier=3, c",
        "--trace=00000000000000000000000000000002, b"
    })
    void filtersLookAtEverySpan(String option, String kept) throws Exception {
        String traces = lines(
                chat(1, "a"),
                chat(2, "b"),
                chat(3, "c"),
                span(2, 2, 1, "error.type", "timeout"),
                span(3, 2, 1, "tier", 3));
        assertThat(inputs(traces, option)).containsExactlyInAnyOrder(kept.split(""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a@example.com, Ａ＠example.com, b@example.com    | [EMAIL_1], [EMAIL_1], [EMAIL_2]
            ０９０ー１２３４ー５６７８か09012345678か+81 90-1234-5678 | [PHONE_1]か[PHONE_1]か[PHONE_1]
            03-1234-5678、03(1234)5678、電話は0312345678       | [PHONE_1]、[PHONE_1]、電話は[PHONE_1]
            〒１００－０００１と100-0001 東京都                     | 〒[POSTAL_CODE_1]と[POSTAL_CODE_1] 東京都
            1234 5678 9018、マイナンバーは123456789012           | [MY_NUMBER_1]、マイナンバーは[MY_NUMBER_2]
            注文の件 09012345678                              | 注文の件 [PHONE_1]
            4111 1111 1111 1111 or 4111111111111111         | [CARD_1] or [CARD_1]
            api_key=a1b2c3d4e5f6g7h8i9 for Ｍ-１２ and M-12    | api_key=[API_KEY_1] for [REDACTED_1] and [REDACTED_1]
            """)
    void aValueHasOnePlaceholderHoweverItIsSpelt(String text, String redacted) throws Exception {
        Value row = cases(lines(chat(1, text)), "--redact", "M-\\d+", "--with-output")
                .get(0);
        assertThat(row.get("input").text()).isEqualTo(redacted);
        assertThat(row.get("output").text()).isEqualTo("You said: " + redacted);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "order 58213 of 2027-01-02, 01-02-2027 or ２０２７年１月２日",
                "注文番号は123456789018",
                "call me about order #1234567890",
                "order 123-4567 and 112-1234567-1234567",
                "1790000000 at 09:30, ¥1,234,567"
            })
    void orderNumbersAndDatesSurvive(String text) throws Exception {
        assertThat(inputs(lines(chat(1, text)))).containsExactly(text);
    }

    @Test
    void theCasesAndTheirProvenanceGoStraightIntoAnEval() throws Exception {
        cases(
                lines(chat(1, "hello"), span(1, 2, 1, "user", "kim")),
                "--with-output",
                "--attribute",
                "user=kim",
                "--redact",
                "Kim");
        assertThat(folder.resolve("out.provenance.json"))
                .content()
                .contains("1 of 1 trace")
                .doesNotContainIgnoringCase("kim");
        Path eval = Files.writeString(folder.resolve("eval.yaml"), """
                {name: e, target: {type: recorded}, suites: [{name: s, cases: out.jsonl, provenance_file: out.provenance.json,
                 provenance: {access: support}, graders: [{type: contains, value: hello}]}]}""");
        Typed run = Typed.command(folder.resolve("store"), false, "run", eval.toString());
        assertThat(run.exit()).as(run.err()).isZero();
        try (Stream<Path> stored = Files.walk(folder.resolve("store"))) {
            assertThat(stored.filter(Files::isRegularFile))
                    .anySatisfy(
                            file -> assertThat(file).content().contains("production traces in traces.json", "support"));
        }
    }

    @Test
    void refusalsSayWhyAndWriteNothing() throws Exception {
        String good = lines(chat(1, "a"));
        assertThat(type("").err()).contains("no span");
        assertThat(type(good + "{\"data\": []}").err()).contains("traces.json:2", "resourceSpans");
        assertThat(type(good + good.substring(0, 90)).err()).contains("traces.json:2");
        assertThat(type(lines(span(1, 1, 0))).err()).contains("no GenAI");
        assertThat(type(lines(span(1, 1, 0, "gen_ai.operation.name", "chat"))).err())
                .contains("capture content");
        assertThat(type(lines(span(1, 1, 0, "gen_ai.input.messages", "[{\"role\":")))
                        .err())
                .contains("not valid JSON", "traces.json:1");
        assertThat(type(good, "--model", "other").err()).contains("outside the filters (model other)");
        assertThat(type(good, "--redact", "(").exit()).isEqualTo(2);
        assertThat(folder).isDirectoryNotContaining("glob:**out*");
        assertThat(type(good).exit()).isZero();
        assertThat(type(lines(chat(1, "other"))).err()).contains("exists already");
        assertThat(folder.resolve("out.jsonl")).content().doesNotContain("other");
    }
}
