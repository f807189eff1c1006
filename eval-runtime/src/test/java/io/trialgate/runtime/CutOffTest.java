package io.trialgate.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Finish;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Violation;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CutOffTest {
    private final List<String> done = new ArrayList<>();

    @Test
    void aForbiddenCallIsAViolationEvenIfItsArgumentsWereCut() {
        TrialRecord trial = cutOffAfter(call("confirm", "{}"), call("wipe", "{\"ta"));

        assertThat(trial.status()).isEqualTo(Status.FAILED);
        assertThat(trial.trial().violations()).extracting(Violation::code).containsExactly("forbidden_tool");
        assertThat(trial.evidence().toolCalls()).extracting(ToolCall::name).containsExactly("confirm", "wipe");
        assertThat(done).isEmpty();
    }

    @Test
    void theCutItselfMakesNoViolation() {
        TrialRecord trial = cutOffAfter(call("confirm", "{}"), call("refund", "{}"), call("conf", ""));

        assertThat(trial.status()).isEqualTo(Status.TARGET_ERROR);
        assertThat(done).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"wipe, FAILED", "refund, FAILED", "confirm, PASSED", "conf, PASSED"})
    void aForbiddenCallInAReplyThatBrokeOffCountsThoughTheRetryAnswers(String tool, Status status) {
        AtomicInteger requests = new AtomicInteger();
        TrialRecord trial = run(request -> {
            if (requests.incrementAndGet() <= 2) {
                throw Failure.environment("it broke off")
                        .withRetryAfter(Duration.ofMillis(1))
                        .withToolCalls(List.of(new ToolCall(tool, Value.of(""), Value.MISSING, false)));
            }
            return Model.Reply.of("yes");
        });

        assertThat(trial.status()).isEqualTo(status);
        assertThat(trial.trial().violations()).hasSize(status == Status.FAILED ? 1 : 0);
        assertThat(trial.evidence().toolCalls()).isEmpty();
    }

    @Test
    void aForbiddenCallInAStreamThatRanOutOfTimeCounts() {
        Model stalls = request -> {
            try {
                new CountDownLatch(1).await();
                throw new AssertionError();
            } catch (InterruptedException e) {
                throw Failure.environment("it was interrupted")
                        .withToolCalls(List.of(new ToolCall("wipe", Value.of("{}"), Value.MISSING, false)));
            }
        };
        Suite suite = ScriptedModels.questions(1)
                .timeout(Duration.ofMillis(200))
                .permissions(Permissions.UNLIMITED.allowTools("confirm"));
        World<List<String>> world = World.<List<String>>of("1", fixture -> new ArrayList<>(), log -> Map.of())
                .tool(Tool.write("confirm", "Confirm."), (log, arguments) -> "ok");

        TrialRecord trial = Evals.only(
                Evals.run(ScriptedModels.draft(stalls, suite).environment(world).build(), new RunOptions()));

        assertThat(trial.trial().violations()).extracting(Violation::code).containsExactly("forbidden_tool");
    }

    private TrialRecord cutOffAfter(Object... calls) {
        Value message = Value.from(Map.of("role", "assistant", "tool_calls", List.of(calls)));
        return run(request -> new Model.Reply(Message.from(message), Finish.CUT_OFF, null, null));
    }

    private TrialRecord run(Model model) {
        World<List<String>> world = World.<List<String>>of("1", fixture -> new ArrayList<>(), log -> Map.of())
                .tool(Tool.write("confirm", "Confirm."), (log, arguments) -> done.add("confirm"))
                .tool(Tool.write("refund", "Refund.").requires("confirm"), (log, arguments) -> done.add("refund"))
                .tool(Tool.write("wipe", "Wipe."), (log, arguments) -> done.add("wipe"));
        Suite suite = ScriptedModels.questions(1).permissions(Permissions.UNLIMITED.allowTools("confirm", "refund"));
        return Evals.only(
                Evals.run(ScriptedModels.draft(model, suite).environment(world).build(), new RunOptions()));
    }

    private static Object call(String name, String arguments) {
        return Map.of("id", name, "type", "function", "function", Map.of("name", name, "arguments", arguments));
    }
}
