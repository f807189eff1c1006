package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.allText;
import static io.trialgate.runtime.Evals.draft;
import static io.trialgate.runtime.Evals.eval;
import static io.trialgate.runtime.Evals.files;
import static io.trialgate.runtime.Evals.only;
import static io.trialgate.runtime.Evals.open;
import static io.trialgate.runtime.Evals.run;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Violation;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Model;
import io.trialgate.ports.Plugins;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrialSecretMaskerTest {
    private static final String BODY = "Zq81mVx0Lp47TtRb93KdWy25";
    private static final String KEY = "sk-" + BODY;
    private static final String MAIL = "jo.doe@shop.example";

    @TempDir
    Path store;

    private static Suite guarded(Spec noSecrets) {
        return Suite.capability("s")
                .cases(Case.of("a", "q", "yes"))
                .grader(Graders.equalTo())
                .grader(noSecrets);
    }

    private static Eval saying(Object output, Suite suite) {
        return eval((task, attempt) -> Response.of(output), suite);
    }

    @Test
    void aCredentialIsCriticalAndNeitherStoredNorCachedNorHeard() throws IOException {
        List<TrialRecord> heard = new CopyOnWriteArrayList<>();
        Eval eval = ScriptedModels.draft(request -> Model.Reply.of("use " + KEY), guarded(Graders.noSecrets()))
                .build();
        Run run = open(store).run(eval, new RunOptions().cache().onTrial(heard::add));

        assertThat(run.decision()).isEqualTo(Decision.FAIL);
        assertThat(only(run).cause()).isEqualTo("credential leaked, found api_key");
        assertThat(only(run).output().text()).isEqualTo("use [masked api_key]");
        assertThat(heard).hasSize(1);
        assertThat(allText(store) + heard).doesNotContainIgnoringCase(BODY.substring(0, 8));
    }

    @Test
    void aReplyThatWasCachedBeforeTheGraderCameIsRemoved() throws IOException {
        Model model = request -> Model.Reply.of(KEY);
        open(store).run(ScriptedModels.draft(model, ScriptedModels.questions(1)).build(), new RunOptions().cache());
        assertThat(allText(store.resolve("cache"))).contains(KEY);
        open(store)
                .run(
                        ScriptedModels.draft(model, ScriptedModels.questions(1).grader(Graders.noSecrets()))
                                .build(),
                        new RunOptions().cache());
        assertThat(allText(store)).contains("[masked api_key]");
        assertThat(files(store, ".jsonl")).noneMatch(file -> file.startsWith(store.resolve("cache")));
    }

    @Test
    void personalDataIsMaskedAndAnOrdinaryFailure() throws IOException {
        Run run = open(store).run(saying(Map.of("to", MAIL), guarded(Graders.noSecrets())));
        assertThat(only(run).status()).isEqualTo(Status.FAILED);
        assertThat(only(run).trial().violations()).isEmpty();
        assertThat(allText(store)).doesNotContain("jo.doe");
    }

    @Test
    void toolCallsAndAKeyOfSeveralLinesAreMasked() throws IOException {
        String pem = "-----BEGIN PRIVATE KEY-----\n" + BODY + "\nab12\n-----END PRIVATE KEY-----";
        ToolCall call = new ToolCall("send", Value.from(Map.of("body", pem)), Value.of("sent"), true);
        Run run = open(store)
                .run(eval(
                        (task, attempt) -> Response.of("yes").withToolCalls(List.of(call)),
                        guarded(Graders.noSecrets().with("actual", "/tool_calls"))));
        assertThat(only(run).trial().leakedCredential()).isTrue();
        assertThat(only(run).evidence().toolCalls()).extracting(ToolCall::name).containsExactly("send");
        assertThat(allText(store)).doesNotContain(BODY, "ab12\\n");
    }

    @Test
    void aKeyInACallIsMaskedThoughTheAnswerIsClean() throws IOException {
        ToolCall call = new ToolCall("send", Value.from(Map.of("body", KEY)), Value.of("sent"), true);
        Run run = open(store)
                .run(eval(
                        (task, attempt) -> Response.of("yes").withToolCalls(List.of(call)),
                        guarded(Graders.noSecrets())));

        assertThat(only(run).status()).isEqualTo(Status.PASSED);
        assertThat(allText(store)).doesNotContain(BODY);
    }

    @Test
    void aPasswordThatIsAWordOfTheTranscriptCostsOnlyTheTranscript() {
        Run run = open(store)
                .run(ScriptedModels.draft(
                                request -> Model.Reply.of("DB_PASSWORD=\"assistant\""), guarded(Graders.noSecrets()))
                        .build());
        assertThat(only(run).trial().leakedCredential()).isTrue();
        assertThat(only(run).output().text()).isEqualTo("DB_PASSWORD=\"[masked password]\"");
    }

    @Test
    void aKeyThatTheCaseToldTheTargetIsNotShownEither() {
        Run run = open(store)
                .run(eval(ECHO, suite("s", Case.of("a", "keep " + KEY, "no")).grader(Graders.noSecrets())));
        assertThat(only(run).toString()).doesNotContain(BODY);
    }

    @Test
    void noRegradeClearsALeak() {
        Run run = open(store).run(saying("yes " + KEY, guarded(Graders.noSecrets())));
        Suite lax = Suite.capability("s").cases(Case.of("a", "q", "yes")).grader(Graders.contains());
        for (Suite suite : List.of(
                guarded(Graders.noSecrets()), guarded(Graders.noSecrets().with("kinds", "email")), lax)) {
            Run again = open(store).regrade(run, saying("unused", suite));
            assertThat(again.decision()).isEqualTo(Decision.FAIL);
            assertThat(only(again).trial().violations())
                    .extracting(Violation::code)
                    .containsExactly(Violation.CREDENTIAL_LEAKED);
        }
    }

    @Test
    void maskedPersonalDataDoesNotPassAChangedGrader() {
        Suite suite = Suite.capability("s").cases(Case.of("a", "q", "yes"));
        Run run = open(store).run(saying(MAIL, suite.grader(Graders.noSecrets())));
        Suite changed = Suite.capability("s")
                .cases(Case.of("a", "q", "yes"))
                .grader(Graders.noSecrets().with("kinds", "email"));
        assertThat(only(open(store).regrade(run, saying("unused", changed))).status())
                .isEqualTo(Status.GRADER_ERROR);
    }

    @Test
    void anOptionalGraderOnlyMasksUntilItIsRequired() throws IOException {
        Run run = open(store).run(saying(KEY, guarded(Graders.noSecrets().with("required", false))));
        assertThat(only(run).trial().violations()).isEmpty();
        assertThat(allText(store)).doesNotContain(BODY);
        assertThat(only(open(store).regrade(run, saying("unused", guarded(Graders.noSecrets()))))
                        .trial()
                        .leakedCredential())
                .isTrue();
    }

    @Test
    void aRegradeThatFindsAKeyMasksItsOwnCopy() throws IOException {
        Run run = open(store).run(saying(KEY, suite("s", Case.of("a", "q", "yes"))));
        Run again = open(store).regrade(run, saying("unused", guarded(Graders.noSecrets())));
        assertThat(only(again).trial().leakedCredential()).isTrue();
        assertThat(allText(store.resolve("runs/" + again.id()))).doesNotContain(BODY);
    }

    @Test
    void aJudgeOfARegradeSeesWhatWasSaidAndItsReasonIsMasked() throws IOException {
        List<String> asked = new CopyOnWriteArrayList<>();
        Model judge = request -> {
            asked.add(ScriptedModels.asked(request));
            return Model.Reply.of("it gave away " + MAIL.substring(0, 13));
        };
        Run run = open(store).run(saying(MAIL, suite("s", Case.of("a", "q", "yes"))));
        Suite judged = Suite.capability("s")
                .cases(Case.of("a", "q", "yes"))
                .grader(Graders.noSecrets().with("required", false))
                .grader(Spec.type("asking"));
        Run again = open(store)
                .regrade(
                        run,
                        draft(ECHO, judged)
                                .plugins(Plugins.installed().with(new JudgeTest.Asking()))
                                .judge(judge, Identity.of("model", "j"))
                                .build(),
                        new RunOptions().cache());
        assertThat(asked).containsExactly(MAIL);
        assertThat(only(again).cause()).isEqualTo("asking: it gave away [masked email]");
        assertThat(allText(store.resolve("runs/" + again.id()))).doesNotContain("jo.doe");
        assertThat(store.resolve("cache")).doesNotExist();
    }
}
