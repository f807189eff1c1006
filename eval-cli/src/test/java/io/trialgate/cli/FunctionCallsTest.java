package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The model calls the tool that the input names. */
class FunctionCallsTest {
    private static final String PROPOSES = "call_tools: false";
    private static final String GRADERS = "graders: [tool_calls]";
    private static final String OWN = "{`id`: `a`, `input`: `ring`, `tools`: [{`name`: `ring`}], `expected`: [`ring`]}";
    private static final String PLAIN = "{`input`: `ring`, `expected`: [`ring`]}";

    private final LoopbackModel model = new LoopbackModel(
            question -> LoopbackModel.Answer.calling(question, question.equals("cut") ? "length" : "tool_calls"));
    private final EvalFolder folder;

    FunctionCallsTest(@TempDir Path path) throws IOException {
        folder = new EvalFolder(path);
    }

    @AfterEach
    void stop() {
        model.close();
    }

    @Test
    void theFirstReplyIsGradedAndACasesToolsFollowTheEvals() throws Exception {
        String tools =
                "[{`type`: `function`, `function`: {`name`: `bell.ring`, `description`: `Rings.`}}, {`name`: `knock`, `input_schema`: {`type`: `object`}}]";
        folder.eval(
                with("tools: [{name: wait, result: ok}]"),
                GRADERS,
                "{`input`: `bell_ring`, `tools`: " + tools + ", `expected`: [`bell.ring`]}");
        assertThat(folder.statuses()).containsExactly("passed");
        assertThat(model.requests).hasValue(1);
        assertThat(model.lastRequest.get("tools").items())
                .map(tool -> tool.at("/function/name").text())
                .containsExactly("wait", "bell_ring", "knock");
    }

    @Test
    void aCasesToolsAreInTheDatasetAndARegradeNoticesAChange() throws Exception {
        Value target = folder.eval(with(""), GRADERS, OWN).manifest("target");
        Value dataset = folder.manifest("dataset");
        folder.eval(with(""), GRADERS, OWN.replace("`ring`}", "`ring`, `description`: `Rings.`}"));
        assertThat(folder.command(
                                "regrade",
                                "latest",
                                folder.path().resolve("eval.yaml").toString())
                        .exit())
                .isNotZero();
        assertThat(folder.manifest("dataset")).isNotEqualTo(dataset);
        assertThat(folder.manifest("target")).isEqualTo(target);
    }

    @Test
    void anyOtherTargetStillIgnoresAColumnOfTools() throws Exception {
        Value without = folder.eval(model.target(""), GRADERS, OWN.replace("`tools`: [{`name`: `ring`}], ", ""))
                .manifest("dataset");
        assertThat(folder.eval(model.target(""), GRADERS, OWN).manifest("dataset"))
                .isEqualTo(without);
        assertThat(folder.onEval("run").err()).contains("ignored columns: \"tools\"");
        assertThat(model.lastRequest.get("tools").isMissing()).isTrue();
        assertThat(folder.eval(model.target(""), GRADERS + ", map: {tools: tools}", OWN)
                        .refusal())
                .contains("cases.jsonl:1", PROPOSES);
    }

    @Test
    void aCellHoldsToolsAsJson() throws Exception {
        folder.eval(with(""), GRADERS)
                .write(
                        "cases.csv",
                        "input,tools,expected\nring,\"[{\"\"name\"\": \"\"ring\"\"}]\",\"[\"\"ring\"\"]\"\nzoom,,[]\n");
        assertThat(folder.statuses("--set", "suites.0.cases=cases.csv")).containsExactlyInAnyOrder("passed", "failed");
    }

    @Test
    void askingForWhatIsForbiddenIsAViolationEvenInAReplyThatWasCutOff() throws Exception {
        assertThat(folder.eval(with(""), GRADERS + ", allowed_tools: [knock]", OWN)
                        .run()
                        .toString())
                .contains("forbidden_tool");
        assertThat(folder.eval(with(""), GRADERS + ", allowed_tools: [knock]", OWN.replace("ring", "cut"))
                        .run()
                        .toString())
                .contains("forbidden_tool");
        assertThat(folder.eval(
                                with("tools: [{name: ring, effect: send}]"),
                                GRADERS + ", forbidden_effects: [send]",
                                PLAIN)
                        .run()
                        .toString())
                .contains("forbidden_effect");
        assertThat(folder.eval(with(""), GRADERS + ", allowed_tools: [ring]", OWN)
                        .statuses())
                .containsExactly("passed");
    }

    @Test
    void aForbiddenCallInAReplyThatBrokeOffCountsThoughTheRetryIsRight() {
        AtomicInteger requests = new AtomicInteger();
        Model breaksOnce = request -> {
            if (requests.incrementAndGet() == 1) {
                throw Failure.environment("the stream broke")
                        .withToolCalls(
                                List.of(new ToolCall("erase", Value.object().build(), Value.MISSING, true)));
            }
            return Model.Reply.of("Done.");
        };
        Case own = Case.builder()
                .input("q")
                .expected(List.of())
                .tool("erase", "Erases all.", Map.of("type", "object"))
                .permissions(new Permissions(List.of(), null, List.of(), null))
                .build();
        Eval eval = Eval.builder("e")
                .target(breaksOnce, Identity.of("model", "m"))
                .targetOption("call_tools", false)
                .suite(Suite.regression("s").cases(own).grader(Graders.toolCalls()))
                .build();
        assertThatThrownBy(Trialgate.builder().build().run(eval)::requirePass)
                .hasMessageContaining("erase() is not among the allowed tools");
        assertThat(requests).hasValue(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
   ""                                  | ""                        | `tools`: [{`name`: `a b`}]                   | needs a 'name'
   ""                                  | ""                        | `tools`: [`ring`]                            | needs a 'name'
   ""                                  | ""                        | `tools`: [{`name`: `a`, `effect`: `write`}]  | would not be sent
   ""                                  | ""                        | `tools`: [{`name`: `a`, `strict`: true}]     | would not be sent
   ""                                  | ""                        | `tools`: [{`name`: `a`, `parameters`: [1]}]  | JSON Schema
   tools: [{name: a}]                  | ""                        | `tools`: [{`name`: `a`}]                     | two tools
   tools: [{name: a, effect: read}]    | forbidden_effects: [send] | `tools`: [{`name`: `b`}]                     | use allowed_tools
   tools: [{name: a}]                  | forbidden_effects: [send] | `id`: `a`                                    | every tool states
   tools: [{name: a}]                  | may_change: []            | `id`: `a`                                    | may_change cannot
   tools: [{name: a}]                  | ""                        | `faults`: [{`tool`: `a`, `kind`: `error`}]   | faults can be injected only
   environment: {type: directory}      | ""                        | `id`: `a`                                    | no call would reach
   ""                                  | ""                        | `user_instructions`: `Ask.`                  | simulated_user
   """)
    void whatCouldNotBeSentOrCheckedIsRefused(String eval, String suite, String row, String message) throws Exception {
        assertThat(folder.eval(with(eval), GRADERS + ", " + suite, "{`input`: `ring`, " + row + "}")
                        .refusal())
                .contains(message);
        assertThat(model.requests).hasValue(0);
    }

    @Test
    void aConversationCannotGoOnPastACallThatHasNoResult() throws Exception {
        assertThat(folder.eval(with(""), GRADERS, "{`turns`: [`a`, `b`]}").refusal())
                .contains("ends a trial at the first reply");
    }

    @Test
    void aLimitOfOneTurnPointsToTheOption() throws Exception {
        folder.eval(model.target("max_turns: 1") + "\ntools: [{name: ring, effect: read, result: ok}]", GRADERS, PLAIN);
        assertThat(folder.run().toString()).contains("target_error", PROPOSES);
    }

    @Test
    void aCheckKnowsACasesOwnTools() throws Exception {
        String solved = OWN.replace("`id`: `a`", "`reference`: [{`name`: `ring`}]");
        Typed sound = folder.eval(with(""), GRADERS, solved).onEval("check");
        assertThat(sound.exit()).as(sound.out()).isZero();
        assertThat(folder.eval(with(""), GRADERS, OWN.replace("[`ring`]", "[`rang`]"))
                        .onEval("check")
                        .out())
                .contains("names a tool");
    }

    /** The target, followed by more keys of the eval. */
    private String with(String keys) {
        return model.target(PROPOSES) + "\n" + keys;
    }
}
