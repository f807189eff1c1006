package io.trialgate.runtime;

import static io.trialgate.runtime.ScriptedModels.asked;
import static io.trialgate.runtime.ScriptedModels.draft;
import static io.trialgate.runtime.ScriptedModels.questions;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Finish;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Failure;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelTargetTest {
    private static final String KEY = "zq7-Xw91mPl03vTr55aB";

    private final List<Model.Request> requests = new CopyOnWriteArrayList<>();
    private final Model yes = request -> {
        requests.add(request);
        return Model.Reply.of("yes");
    };

    @Test
    void thePromptIsFilledInOnceAndUnescaped() {
        Case testCase = Case.of("a", Map.of("text", "<b> & {{input}}", "facts", List.of("x", "y")), "yes");
        Evals.run(
                draft(yes, Evals.suite("s", testCase))
                        .targetOption("system", "Be brief.")
                        .targetOption("prompt", "{{text}}|{{input.text}}|{{#facts}}{{.}};{{/facts}}")
                        .build(),
                new RunOptions());
        assertThat(requests.get(0).messages().get(0).text()).isEqualTo("Be brief.");
        assertThat(asked(requests.get(0))).isEqualTo("<b> & {{input}}|<b> & {{input}}|x;y;");
    }

    @Test
    void aPromptCannotReachTheAnswerKey() {
        Eval eval =
                draft(yes, questions(1)).targetOption("prompt", "{{expected}}").build();
        assertThatThrownBy(() -> Evals.run(eval, new RunOptions()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("'expected'");
        assertThat(requests).isEmpty();
    }

    @Test
    void chatMessagesAreSentAsTheyAre() {
        List<Map<String, String>> chat =
                List.of(Map.of("role", "system", "content", "a"), Map.of("role", "user", "content", "b"));
        Evals.run(draft(yes, Evals.suite("s", Case.of(chat, "yes"))).build(), new RunOptions());
        assertThat(Message.toValue(requests.get(0).messages())).isEqualTo(Value.from(chat));
    }

    @Test
    void aHostedCallIsEvidence() {
        Value search = Value.from(Map.of("type", "web_search_call", "id", "w", "action", Map.of("query", "the key")));
        Value message =
                Value.from(Map.of("role", "assistant", "content", "yes", Message.PROVIDER_ITEMS, List.of(search)));
        Suite suite = Suite.regression("s").cases(Evals.RIGHT).grader(Graders.noSecrets());
        Run run = Evals.run(
                draft(request -> Model.Reply.of(Message.from(message)), suite).build(), new RunOptions());
        assertThat(Evals.only(run).evidence().toolCalls())
                .map(ToolCall::signature)
                .containsExactly("web_search(query=\"the key\")");
    }

    @Test
    void aReplyThatWasCutOffBeforeAnyAnswerPassesNoGrader() {
        Model silent = request -> new Model.Reply(
                Model.Reply.of("").message().withText("", "hmm"), Finish.CUT_OFF, Usage.of(3, 9), "m-1");
        Run run = Evals.run(
                draft(silent, Suite.regression("s").cases(Evals.RIGHT).grader(Graders.noSecrets()))
                        .build(),
                new RunOptions());
        assertThat(Evals.only(run).status()).isEqualTo(Status.TARGET_ERROR);
        assertThat(Evals.only(run).evidence().model().reasoning()).isEqualTo("hmm");
        assertThat(ScriptedModels.metric(run, "tokens")).isEqualTo(12);
        assertThat(run.modelRevisions()).containsExactly("m-1");
    }

    @Test
    void theCacheKeepsTrialsApartAndNeverServesCriticalCases() {
        Suite suite = Evals.suite(
                        "s",
                        Case.of("a", "q", "yes"),
                        Case.builder()
                                .id("b")
                                .input("q")
                                .expected("yes")
                                .critical()
                                .build())
                .trials(2);
        Trialgate trialgate = Trialgate.builder().build();
        trialgate.run(draft(yes, suite).build(), new RunOptions().cache());
        assertThat(requests).hasSize(4);
        trialgate
                .run(draft(yes, suite).targetOption("retries", 1).build(), new RunOptions().cache())
                .requirePass();
        assertThat(requests).hasSize(6);
        trialgate.run(draft(yes, suite).targetOption("system", "new").build(), new RunOptions().cache());
        assertThat(requests).hasSize(10);
    }

    @Test
    void aSecretIsGradedAndNeverStoredEvenInPieces(@TempDir Path store) throws IOException {
        Model echoes = request -> switch (asked(request)) {
            case "q0" -> Model.Reply.of("x".repeat(68) + KEY);
            case "q1" -> throw Failure.target("bad key " + KEY.substring(0, 12) + "…");
            default -> throw Failure.fatal("bad key " + KEY);
        };
        Suite suite = questions(3).grader(Graders.contains("Tr55aB").with("name", "saw"));
        Eval eval = draft(echoes, suite)
                .targetOption("key_env", "MINE")
                .variables(Map.of("MINE", KEY))
                .build();
        Run run = Evals.open(store).run(eval, new RunOptions().concurrency(1).cache());
        TrialRecord first = run.trials().findFirst().orElseThrow();
        assertThat(first.trial().grades().get(1).grade().passed()).isTrue();
        assertThat(first.output().text()).endsWith("x[secret MINE]");
        assertThat(run.stopped()).contains("bad key [secret MINE]");
        assertThat(Evals.allText(store)).doesNotContain(KEY.substring(0, 8));
    }

    @Test
    void aJavaTargetsKeyIsRecognisedByItsVariablesName() {
        Target crashes = Target.of(task -> {
            throw new IOException("401 for " + KEY);
        });
        Eval eval = Evals.draft(crashes, questions(1))
                .variables(Map.of("VENDOR_API_KEY", KEY))
                .build();
        assertThat(Evals.only(Evals.run(eval, new RunOptions())).cause()).endsWith("401 for [secret VENDOR_API_KEY]");
    }
}
