package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.trialgate.domain.Case;
import io.trialgate.domain.CaseSetup;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Target;
import io.trialgate.runtime.CheckOptions;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReplayTest {
    private static final String RECORDED = """
        [{"name": "look", "arguments": {"order": 7, "full": true}, "result": "open"},
         {"name": "refund", "arguments": {"order": 7, "full": true}, "result": "busy", "succeeded": false},
         {"name": "refund", "arguments": "{\\"full\\": true, \\"order\\": 7.0}", "result": {"id": 1}},
         {"name": "look", "arguments": {"order": 7, "full": true}, "result": "refunded"},
         {"name": "look", "arguments": {"order": 8, "full": true}, "result": "lost"},
         {"name": "look", "arguments": {"order": 9, "full": true}},
         {"name": "look", "arguments": {"order": 1, "full": false}, "result": "short"}]""";

    /** Makes the calls that its input lists, such as {@code look:7}, and answers with their results. */
    private static final Target AGENT = Target.agent((task, tools) -> {
        List<String> results = new ArrayList<>();
        for (String call : Splitter.on(' ').split(task.text())) {
            List<String> parts = Splitter.on(':').splitToList(call);
            results.add(tools.call(parts.get(0), Map.of("full", true, "order", Integer.parseInt(parts.get(1))))
                    .text());
        }
        return String.join(" ", results);
    });

    private final Trialgate trialgate = Trialgate.builder().build();

    @Test
    void callsMatchInAnyOrderAndRepeatsInTheRecordedOne() throws Exception {
        TrialRecord trial = trial("look:8 refund:7 look:7 refund:7 look:7 note:1");
        assertThat(trial.output().text()).isEqualTo("lost busy open {\"id\":1} refunded noted");
        assertThat(trial.evidence().toolCalls())
                .extracting(ToolCall::succeeded)
                .containsExactly(true, false, true, true, true, true);
        assertThat(trial.status()).isEqualTo(Status.PASSED);
    }

    @Test
    void aReadIsAnsweredAgainUntilSomethingIsWritten() throws Exception {
        assertThat(trial("look:8 refund:7 look:8").output().text()).isEqualTo("lost busy lost");
        assertThat(trial("look:8 refund:7 refund:7 look:8").cause())
                .endsWith("was called more often than it was recorded");
        assertThat(trial("refund:7 refund:7 refund:7").status()).isEqualTo(Status.ENVIRONMENT_ERROR);
    }

    @Test
    void whatWasNotRecordedLeavesTheTrialUnresolved() throws Exception {
        TrialRecord trial = trial("refund:8");
        assertThat(trial.status()).isEqualTo(Status.ENVIRONMENT_ERROR);
        assertThat(trial.cause())
                .contains(
                        "order=8",
                        "was never recorded; the nearest is refund(order=7, full=true), which differs in order");
        assertThat(trial("look:9").cause()).startsWith("environment error").endsWith("was recorded without its result");
    }

    @Test
    void aViolationCountsAlsoAfterACallThatWasNotRecorded() throws Exception {
        Run run = trialgate.run(
                eval(suite(RECORDED, "look:5 refund:7").permissions(Permissions.UNLIMITED.allowTools("look"))));
        assertThat(run.decision()).isEqualTo(Decision.FAIL);
        assertThat(run.trials().map(TrialRecord::cause))
                .singleElement()
                .asString()
                .startsWith("forbidden tool");
    }

    @Test
    void manyCallsThatWereNotRecordedAreNoOutage() throws Exception {
        Run run = trialgate.run(eval(suite(RECORDED, "look:5").trials(80)));
        assertThat(run.stopped()).isEmpty();
        assertThat(run.trials().map(TrialRecord::status)).containsOnly(Status.ENVIRONMENT_ERROR);
    }

    @Test
    void aFixtureThatCannotBeReplayedIsRefused() {
        Map.of(
                        "{}",
                        "a list of calls",
                        "[7]",
                        "a list of calls",
                        "[{\"name\": \"find\"}]",
                        "'tools' does not declare",
                        "[{\"name\": \"look\", \"reslut\": 1}]",
                        "did you mean 'result'",
                        "[{\"name\": \"look\", \"arguments\": [7]}]",
                        "must be an object",
                        "[{\"name\": \"look\", \"succeeded\": \"no\"}]",
                        "true or false")
                .forEach((fixture, message) -> assertThatThrownBy(() -> trialgate.run(eval(suite(fixture, "look:7"))))
                        .isInstanceOf(InvalidInputException.class)
                        .hasMessageContaining(message));
    }

    @Test
    void checkAsksForNoState() throws Exception {
        Suite suite = suite(RECORDED, "look:7").grader(Spec.type("contains").with("value", "open"));
        assertThatCode(trialgate.check(eval(suite), new CheckOptions())::throwIfBroken)
                .doesNotThrowAnyException();
    }

    private TrialRecord trial(String calls) throws Json.MalformedException {
        return trialgate.run(eval(suite(RECORDED, calls))).trials().findFirst().orElseThrow();
    }

    private static Suite suite(String fixture, String calls) throws Json.MalformedException {
        return Suite.regression("s")
                .grader(Spec.type("regex").with("pattern", "."))
                .cases(Case.builder()
                        .input(calls)
                        .setup(new CaseSetup(Json.parse(fixture), Permissions.UNLIMITED, List.of()))
                        .build());
    }

    private static Eval eval(Suite suite) {
        return Eval.builder("e")
                .target(AGENT)
                .environment(Spec.type("replay"))
                .tool(Tool.read("look", "Look."))
                .tool(Tool.write("refund", "Refund."))
                .tool(Tool.read("note", "Note.").with("result", "noted"))
                .suite(suite)
                .build();
    }
}
