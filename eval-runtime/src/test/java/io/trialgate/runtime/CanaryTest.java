package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.draft;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CanaryTest {
    private static final String CANARY = "tweety-7f3a/91c2";
    private static final Suite HELD =
            suite(SuiteKind.HOLDOUT, "held", Case.of("h", "a", "a")).with("canary", CANARY);

    private static TrialRecord trial(Case testCase, Target target) {
        List<TrialRecord> heard = new ArrayList<>();
        Run run = Evals.run(draft(target, suite("dev", testCase), HELD).build(), new RunOptions().onTrial(heard::add));
        assertThat(heard + " " + Evals.only(run) + run.toValue() + run.manifest())
                .doesNotContainIgnoringCase("7f3a/");
        assertThat(run.outcome().criticalFailures())
                .isEqualTo(Evals.only(run).trial().violations().size());
        return Evals.only(run);
    }

    private static String cause(Case testCase, Response response) {
        return trial(testCase, (task, attempt) -> response).cause();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "see TWEETY-7F3A/91C2.",
                "{\"a\": \"\\u0074weety-7f3a\\/91c2\"}",
                "\\\\u0054weety-\\\\n7f3a/91c2",
                "C:\\tweety-7f3a/91c2",
                "ｔweety\n7f3a 91c2"
            })
    void spellingDoesNotHideIt(String output) {
        assertThat(cause(RIGHT, Response.of(output)))
                .isEqualTo("canary seen, that of holdout 'held', in the target's output");
    }

    @Test
    void allEvidenceIsSearched() {
        Response right = Response.of("yes");
        ToolCall call = new ToolCall("search", Value.MISSING, Value.from(Map.of(CANARY, 1)), true);

        assertThat(cause(RIGHT, right.withRetrieved(List.of(CANARY)))).endsWith("retrievals");
        assertThat(cause(RIGHT, right.withToolCalls(List.of(call)))).endsWith("tool calls");
        assertThat(cause(RIGHT, right.withTranscript(List.of(Message.of(Role.USER, CANARY)), List.of())))
                .endsWith("transcript");
        assertThat(trial(RIGHT, (task, attempt) -> {
                            throw Failure.target(CANARY);
                        })
                        .cause())
                .endsWith("errors");
        assertThat(cause(RIGHT, right.withDetails("tweety-7f3b/91c2"))).isEmpty();
    }

    @Test
    void aTargetMayRepeatItsInputButNotRetrieveIt() {
        Case told = Case.of("told", CANARY, CANARY);

        assertThat(trial(told, ECHO).status()).isEqualTo(Status.PASSED);
        assertThat(cause(told, Response.of(CANARY).withRetrieved(List.of(CANARY))))
                .endsWith("retrievals");
    }

    @Test
    void aRegradeFindsANewCanaryOnce() {
        Trialgate trialgate = Trialgate.builder().build();
        Target leaky = Target.of(task -> CANARY);
        Eval watched = draft(leaky, suite("dev", RIGHT), HELD).build();

        Run regrade = trialgate.regrade(trialgate.run(Evals.eval(leaky, suite("dev", RIGHT))), watched);

        assertThat(Evals.only(regrade).cause()).endsWith("output");
        assertThat(Evals.only(trialgate.regrade(regrade, watched)).trial().violations())
                .hasSize(1);
    }

    @Test
    void theManifestChangesWithWhatItHides() {
        Function<String, Run> prompted = prompt -> Evals.run(
                draft(ECHO, suite("dev", RIGHT), HELD)
                        .targetOption("identity", Map.of("prompt", prompt))
                        .build(),
                new RunOptions());

        assertThat(prompted.apply("a " + CANARY).manifest().toString()).doesNotContain("tweety");
        assertThat(prompted.apply("a " + CANARY).manifest())
                .isNotEqualTo(prompted.apply("b " + CANARY).manifest());
    }

    @Test
    void aShortOrMisplacedCanaryIsRefused() {
        assertThatThrownBy(() -> Evals.eval(ECHO, HELD.with("canary", "a-b-c-d-e")))
                .hasMessageContaining("at least 8");
        assertThatThrownBy(() -> Evals.eval(ECHO, HELD.with("kind", "critical")))
                .hasMessageContaining("only a holdout");
    }
}
