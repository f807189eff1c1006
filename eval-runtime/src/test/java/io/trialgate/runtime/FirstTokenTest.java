package io.trialgate.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Response;
import io.trialgate.domain.Turn;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The targets here state times of hours, so that no test depends on the real clock. */
class FirstTokenTest {
    private static final long HOUR = Duration.ofHours(1).toMillis();
    /** Answers "yes", and takes its input for the milliseconds to its first token; "plain" is not streamed. */
    private static final Target STATED = Target.of(task -> Response.of("yes")
            .withFirstToken(task.text().equals("plain") ? null : Duration.ofMillis(Long.parseLong(task.text()))));

    @TempDir
    Path store;

    private static Eval gated(Rule rule, Case... cases) {
        return Evals.draft(STATED, Evals.suite("s", cases)).rule(rule).build();
    }

    private static long millis(Run run) {
        return Evals.only(run).trial().effort().firstTokenMillis();
    }

    @ParameterizedTest
    @CsvSource({
        "100, 300, PASS",
        "100, 400, FAIL",
        "100, plain, INCONCLUSIVE",
        "900, plain, FAIL",
        "plain, plain, INCONCLUSIVE"
    })
    void aRulePassesOnlyIfEveryAnswerWasTimed(String one, String other, Decision decision) {
        Eval eval = gated(Rule.metric("ttft_p95").atMost(290), Case.of("a", one, "yes"), Case.of("b", other, "yes"));
        assertThat(Evals.run(eval, new RunOptions()).outcome().decision()).isEqualTo(decision);
    }

    @ParameterizedTest
    @CsvSource({"150, PASS", "151, FAIL"})
    void aStoredRunIsABaseline(long millis, Decision decision) {
        Trialgate trialgate = Evals.open(store);
        Rule rule = Rule.metric("ttft_p50").maxRise(50);
        Run before = trialgate.run(gated(rule, Case.of("a", "100", "yes")), new RunOptions());
        Target later = Target.of(task -> Response.of("yes").withFirstToken(Duration.ofMillis(millis)));
        Eval eval = Evals.draft(later, Evals.suite("s", Case.of("a", "100", "yes")))
                .rule(rule)
                .build();
        assertThat(trialgate
                        .run(eval, new RunOptions().baseline(before))
                        .outcome()
                        .decision())
                .isEqualTo(decision);
    }

    @ParameterizedTest
    @CsvSource({"20, 30", "70, 70", "plain, -1"})
    void aConversationHasItsLongestWait(String middle, long expected) {
        Case talk = Case.builder()
                .id("a")
                .turn(Turn.of("30"))
                .turn(Turn.of(middle))
                .turn(Turn.of("10"))
                .expected("yes")
                .build();
        assertThat(millis(Evals.run(STATED, Evals.suite("s", talk)))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"'', 1", "Let me look., 5"})
    void aToolLoopWaitsForItsFirstText(String beforeCall, long hours) {
        Value call = Value.from(Map.of("id", "1", "function", Map.of("name", "look", "arguments", "{}")));
        Model model = request -> request.messages().size() > 1
                ? Model.Reply.of("yes").withFirstToken(Duration.ofHours(1))
                : Model.Reply.of(Message.from(Value.from(
                                Map.of("role", "assistant", "content", beforeCall, "tool_calls", List.of(call)))))
                        .withFirstToken(Duration.ofHours(5));
        World<String> world = World.<String>of("1", fixture -> "", state -> Map.of())
                .tool(Tool.read("look", "Looks."), (state, arguments) -> "seen");
        Eval eval = ScriptedModels.draft(model, ScriptedModels.questions(1))
                .environment(world)
                .build();
        assertThat(millis(Evals.run(eval, new RunOptions())) / HOUR).isEqualTo(hours);
    }

    @Test
    void aFailedRequestDoesNotCountAndACachedReplyKeepsItsTime() {
        AtomicInteger requests = new AtomicInteger();
        Model model = request -> {
            if (requests.incrementAndGet() == 1) {
                throw Failure.environment("down").withRetryAfter(Duration.ofMillis(1));
            }
            return Model.Reply.of("yes").withFirstToken(Duration.ofHours(1));
        };
        Eval eval = ScriptedModels.draft(model, ScriptedModels.questions(1)).build();
        for (int run = 0; run < 2; run++) {
            assertThat(millis(Evals.open(store).run(eval, new RunOptions().cache())))
                    .isEqualTo(HOUR);
        }
        assertThat(requests).hasValue(2);
    }

    @Test
    void aModelThatDoesNotStreamHasNoTimeAndRefusesTheRule() {
        Model plain = new Model() {
            @Override
            public Reply complete(Request request) {
                return Reply.of("yes");
            }

            @Override
            public boolean mayStream() {
                return false;
            }
        };
        Eval.Builder eval = ScriptedModels.draft(plain, ScriptedModels.questions(1));
        assertThat(millis(Evals.run(eval.build(), new RunOptions()))).isEqualTo(Effort.UNTIMED);
        assertThatThrownBy(() ->
                        Evals.run(eval.rule(Rule.metric("ttft_p50").atMost(1)).build(), new RunOptions()))
                .hasMessageContaining("ttft_p50")
                .hasMessageContaining("stream: true");
    }
}
