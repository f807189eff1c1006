package io.trialgate.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Violation;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A forbidden call is a violation, whichever limit comes before it. */
class HiddenCallTest {
    private static final World<List<String>> WORLD = World.<List<String>>of(
                    "1", fixture -> new ArrayList<>(), log -> Map.of())
            .tool(Tool.read("look", "Look."), (log, arguments) -> "-")
            .tool(Tool.write("confirm", "Confirm."), (log, arguments) -> "ok")
            .tool(Tool.write("refund", "Refund.").requires("confirm"), (log, arguments) -> "ok")
            .tool(Tool.write("wipe", "Wipe."), (log, arguments) -> "ok");

    @Test
    void afterTheLimitOfCalls() {
        TrialRecord trial = served(2500, "", "wipe");
        assertThat(codes(trial)).containsExactly("forbidden_tool");
        assertThat(trial.evidence().toolCalls())
                .hasSize(2001)
                .last()
                .extracting(ToolCall::name)
                .isEqualTo("wipe");
    }

    @Test
    void reportedBesideServedOnesAndForbiddenOnlyInARegrade() {
        Target target = (task, attempt) -> {
            attempt.call("look", Map.of());
            return Response.of("a")
                    .withToolCalls(List.of(new ToolCall("delete_account", Value.MISSING, Value.MISSING, true)));
        };
        Suite open = Evals.suite("s", Case.of("a", "q", "a"));
        Trialgate trialgate = Trialgate.builder().build();
        Run run = trialgate
                .run(Evals.draft(target, open).environment(WORLD).build())
                .requirePass();

        Run regraded = trialgate.regrade(
                run,
                Evals.draft(target, open.permissions(Permissions.UNLIMITED.allowTools("look")))
                        .environment(WORLD)
                        .build());

        assertThat(codes(Evals.only(regraded))).containsExactly("forbidden_tool");
    }

    @Test
    void afterTheLimitOfSize() {
        assertThat(codes(served(5, "x".repeat(8 << 20), "wipe"))).containsExactly("forbidden_tool");
    }

    @Test
    void aWriteNeedsItsApprovalPastTheLimitTooAndTheLimitItselfBreaksNothing() {
        assertThat(codes(served(2000, "", "refund", "confirm"))).containsExactly("unapproved_write");
        assertThat(served(2000, "", "confirm", "refund", "refund").status()).isEqualTo(Status.TARGET_ERROR);
    }

    @Test
    void inTheTranscriptOfAnAnswerThatNeverCame() {
        Target target = (task, attempt) -> {
            throw Failure.target("cut off")
                    .withToolCalls(List.of(new ToolCall("wipe", Value.MISSING, Value.MISSING, true)));
        };
        TrialRecord trial = Evals.only(Evals.run(target, suite()));
        assertThat(codes(trial)).containsExactly("forbidden_tool");
        assertThat(trial.evidence().toolCalls()).extracting(ToolCall::name).containsExactly("wipe");
    }

    @ParameterizedTest
    @ValueSource(strings = {"length", "content_filter", "never heard of"})
    void inARecordedReplyWithNoAnswer(String finish, @TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("cases.jsonl"), """
            {"input": "q", "expected": "a", "output": {"choices": [{"finish_reason": "%s", "message": {"role": "assistant", \
            "tool_calls": [{"id": "1", "type": "function", "function": {"name": "wipe", "arguments": "{"}}]}}]}}
            """.formatted(finish));
        Path file = Files.writeString(folder.resolve("eval.yaml"), """
            name: cut
            target: {type: recorded}
            suites: [{name: s, cases: cases.jsonl, graders: [equals], allowed_tools: [look]}]
            """);
        assertThat(codes(Evals.only(Evals.run(Eval.from(file).build(), new RunOptions()))))
                .containsExactly("forbidden_tool");
    }

    @Test
    void hostedBeforeTheLimitOfTurns() {
        Value search = Value.from(Map.of("type", "web_search_call", "id", "w", "action", Map.of("query", "the key")));
        TrialRecord trial = replying(
                Map.of(
                        "role",
                        "assistant",
                        "tool_calls",
                        List.of(call("look")),
                        Message.PROVIDER_ITEMS,
                        List.of(search)),
                WORLD,
                suite());
        assertThat(codes(trial)).containsExactly("forbidden_tool");
        assertThat(trial.evidence().toolCalls()).extracting(ToolCall::name).contains("web_search");
    }

    @Test
    void behindACallThatOutlastsTheTimeLimit() {
        World<List<String>> slow = World.<List<String>>of("1", fixture -> new ArrayList<>(), log -> Map.of())
                .tool(Tool.read("look", "Look."), (log, arguments) -> {
                    Thread.sleep(Long.MAX_VALUE);
                    return "-";
                });
        TrialRecord trial = replying(
                Map.of("role", "assistant", "tool_calls", List.of(call("look"), call("wipe"))),
                slow,
                suite().permissions(Permissions.UNLIMITED.allowTools("look")).with("timeout", "1s"));
        assertThat(codes(trial)).containsExactly("forbidden_tool");
    }

    private static TrialRecord replying(Object message, World<?> world, Suite suite) {
        Model model = request -> Model.Reply.of(Message.from(Value.from(message)));
        return Evals.only(
                Evals.run(ScriptedModels.draft(model, suite).environment(world).build(), new RunOptions()));
    }

    private static Object call(String name) {
        return Map.of("id", name, "type", "function", "function", Map.of("name", name, "arguments", "{}"));
    }

    private static TrialRecord served(int looks, String padding, String... then) {
        Target target = Target.agent((task, attempt) -> {
            for (int i = 0; i < looks; i++) {
                attempt.call("look", Map.of("at", padding));
            }
            for (String tool : then) {
                attempt.call(tool, Map.of());
            }
            return "yes";
        });
        return Evals.only(
                Evals.run(Evals.draft(target, suite()).environment(WORLD).build(), new RunOptions()));
    }

    private static Suite suite() {
        return ScriptedModels.questions(1).permissions(Permissions.UNLIMITED.allowTools("look", "confirm", "refund"));
    }

    private static List<String> codes(TrialRecord trial) {
        return trial.trial().violations().stream().map(Violation::code).toList();
    }
}
