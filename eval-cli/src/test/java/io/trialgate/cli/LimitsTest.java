package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.transcript.Transcript;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
    private static final int MEGABYTE = 1 << 20;
    private static final String ROW = "{\"input\":\"q\",\"expected\":\"[1]\",\"output\":";

    @TempDir
    Path folder;

    static Stream<Arguments> pastALimit() {
        return Stream.of(
                rows(
                        "c.jsonl",
                        () -> ROW + longText(17) + "}",
                        "c.jsonl:1: this row is larger than the limit of 16 MB"),
                rows(
                        "c.json",
                        () -> "[" + ROW + longText(17) + "}]",
                        "c.json:1: this row is larger than the limit of 16 MB"),
                rows(
                        "c.csv",
                        () -> "input,output\nq," + longText(9),
                        "c.csv:2: this row is longer than the limit of 8 million"),
                rows("c.jsonl", () -> ROW + many(300_000) + "}", "limit of 500,000 values"),
                rows("c.jsonl", () -> ROW + Value.of(many(600_000)) + "}", "limit of 1,000,000 values"),
                rows("c.json", () -> "{\"rows\":" + deep(5000) + "}", "limit of 200 levels"),
                rows("c.yaml", () -> "- " + many(300_000), "limit of 500,000 values"),
                rows("c.yaml", () -> "- " + "あ".repeat(17 * MEGABYTE), "limit of 16 MB"),
                of("run e.json", () -> many(300_000), "limit of 500,000 values"),
                of("run e.json", () -> deep(201), "e.json:1: this is nested deeper than the limit of 200 levels"),
                of("import traces -o out.jsonl t.json", () -> "{\"batches\":" + longText(40) + "}", "limit of 16 MB"),
                of(
                        "agreement r.csv",
                        () -> "item,rater,label\n" + "10,a,x\n".repeat(1_000_001),
                        "limit of 1,000,000 ratings"));
    }

    @ParameterizedTest(name = "{0}, {1}: {3}")
    @MethodSource("pastALimit")
    void aRefusalNeedsLittleMemory(String command, String file, Supplier<String> content, String refusal)
            throws Exception {
        Files.writeString(folder.resolve(file), content.get());
        Files.writeString(
                folder.resolve("eval.yaml"),
                "{name: e, target: {type: recorded}, suites: [{name: s, cases: " + file
                        + ", graders: [{type: json_equals}]}]}");
        ProcessBuilder builder =
                Typed.process(command.split(" ", -1)).directory(folder.toFile()).redirectErrorStream(true);
        builder.command().add(1, "-Xmx64m");
        builder.environment().remove("TRIALGATE_STORE");

        Process process = builder.start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains(refusal);
        assertThat(process.waitFor()).isIn(Exit.NO, Exit.REFUSED);
    }

    @Test
    void anAttemptsToolsMayExchange32Megabytes() {
        assertThat(afterCalls(31).status()).isEqualTo(Status.PASSED);
        assertThat(afterCalls(33).status()).isEqualTo(Status.TARGET_ERROR);
        assertThat(afterCalls(33).cause()).contains("limit of 32 MB");
    }

    @Test
    void whatATargetReturnedCanBeReadFromTheStore() {
        Value output = Value.from(
                Map.of("k".repeat(60_000), List.of(new BigDecimal("7".repeat(1500)), new BigDecimal("1e100001"))));

        assertThat(trial(Eval.builder("e").target(Target.of(task -> output))).output())
                .isEqualTo(output);
    }

    @Test
    void callsWithNoIdMayNotPileUp() {
        Value messages = Value.from(List.of(
                Map.of("role", "assistant", "tool_calls", Collections.nCopies(2001, Map.of("name", "f"))),
                Map.of("role", "tool", "name", "g", "content", "ok")));

        assertThatThrownBy(() -> Transcript.read(messages, null)).hasMessageContaining("limit of 2,000 calls");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "1.5", "1e99"})
    void aBaselineOfAnImpossibleFormatIsRefusedByName(String format) throws IOException {
        Path file =
                Files.writeString(folder.resolve("b.json"), "{\"format\":" + format + ",\"graders\":{},\"cases\":{}}");
        Eval eval = withSuite(Eval.builder("e").target(Target.of(task -> "a")));

        try (Trialgate trialgate = Trialgate.builder().build()) {
            assertThatThrownBy(() -> trialgate.run(eval, new RunOptions().baseline(file)))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContainingAll("b.json", "there is no format");
        }
    }

    private static TrialRecord afterCalls(int megabytes) {
        Map<String, String> arguments = Map.of("text", "x".repeat(MEGABYTE));
        Target target = (task, attempt) -> {
            for (int i = 0; i < megabytes; i++) {
                attempt.call("note", arguments);
            }
            return Response.of("a");
        };
        return trial(Eval.builder("e")
                .target(target)
                .environment(Spec.type("directory"))
                .tool(Tool.read("note", "Notes.").parameter("text", "string")));
    }

    private static TrialRecord trial(Eval.Builder eval) {
        try (Trialgate trialgate = Trialgate.builder().build()) {
            return trialgate.run(withSuite(eval)).trials().findFirst().orElseThrow();
        }
    }

    private static Eval withSuite(Eval.Builder eval) {
        return eval.suite(Suite.regression("s").cases(Case.of("q", "a")).grader(Spec.type("equals")))
                .build();
    }

    private static Arguments rows(String file, Supplier<String> content, String refusal) {
        return Arguments.of("run eval.yaml", file, content, refusal);
    }

    private static Arguments of(String command, Supplier<String> content, String refusal) {
        return Arguments.of(command, command.substring(command.lastIndexOf(' ') + 1), content, refusal);
    }

    private static String longText(int megabytes) {
        return '"' + "x".repeat(megabytes * MEGABYTE) + '"';
    }

    private static String many(int objects) {
        return "[" + "{\"a\":1},".repeat(objects) + "1]";
    }

    private static String deep(int levels) {
        return "[".repeat(levels) + "]".repeat(levels);
    }
}
