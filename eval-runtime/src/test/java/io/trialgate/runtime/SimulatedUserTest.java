package io.trialgate.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Conversation;
import io.trialgate.domain.Ending;
import io.trialgate.domain.Finish;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Usage;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulatedUserTest {
    private static final String STOP = "###STOP###";
    private static final Case WISH = Case.builder()
            .id("a")
            .userInstructions("You want a BELL.")
            .expected("yes")
            .build();
    private static final Target YES = Target.of(task -> "yes");

    private final List<Model.Request> requests = new CopyOnWriteArrayList<>();

    @Test
    void itHearsTheTargetsTextsAndTheTargetHearsNeitherInstructionsNorTheStop() {
        List<Model.Request> agents = new ArrayList<>();
        Model agent = request -> {
            agents.add(request);
            return agents.size() == 1
                    ? Model.Reply.of(Message.of(
                            Role.ASSISTANT,
                            new Part.Text("One moment."),
                            new Part.ToolCall("c", "look", Value.MISSING, false)))
                    : Model.Reply.of("yes");
        };
        Eval eval = ScriptedModels.draft(agent, Evals.suite("s", WISH))
                .tool(Tool.read("look", "Look.").with("result", "in the cellar"))
                .simulatedUser(saying("Have you one?", "Thanks. " + STOP), Identity.of("model", "u"))
                .build();

        TrialRecord trial = Evals.only(Evals.run(eval, new RunOptions()));

        List<Message> last = requests.get(1).messages();
        assertThat(last).map(Message::role).containsExactly(Role.SYSTEM, Role.USER, Role.ASSISTANT, Role.USER);
        assertThat(last.get(0).text()).contains("You want a BELL.", STOP);
        assertThat(last.get(3).text()).isEqualTo("One moment.\n\nyes");
        assertThat(requests.toString()).doesNotContain("cellar");
        assertThat(agents.toString()).doesNotContain("BELL", "Thanks");
        assertThat(trial.status()).isEqualTo(Status.PASSED);
        assertThat(trial.evidence().response().conversation())
                .extracting(Conversation::ending, Conversation::stopMessage)
                .containsExactly(Ending.USER, "Thanks. " + STOP);
    }

    @Test
    void itGoesOnFromTheInputWhoseOtherFieldsStay() {
        List<Value> inputs = new ArrayList<>();
        Case opened = Case.builder()
                .input(Map.of("input", "Hello", "customer", 7))
                .userInstructions("Ask.")
                .expected("yes")
                .build();
        Target target = Target.of(task -> inputs.add(task.input()) ? "yes" : "");

        run(draft(target, saying("More?", "done"), opened)
                .simulatedUserOptions(options -> options.with("system", "Be terse; end with {{stop}}."))
                .simulatedUserOptions(options -> options.with("stop", "done")));

        assertThat(inputs)
                .containsExactly(
                        Value.from(Map.of("input", "Hello", "customer", 7)),
                        Value.from(Map.of("input", "More?", "customer", 7)));
        assertThat(requests.get(0).messages())
                .map(Message::text)
                .containsExactly("Be terse; end with done.\n\nAsk.\n\n# You began the chat with this\n\nHello", "yes");
    }

    @Test
    void itIsToldHowToStopIfItsPromptDoesNotSay() {
        run(draft(YES, saying("More?", STOP), WISH)
                .simulatedUserOptions(options -> options.with("system", "Be terse.")));

        assertThat(requests.get(0).messages().get(0).text())
                .startsWith("Be terse.")
                .contains(STOP);
    }

    static Stream<Model> brokenUsers() {
        Message partial = Message.of(Role.ASSISTANT, "I would");
        return Stream.of(
                request -> {
                    throw Failure.target("context overflow");
                },
                request -> {
                    throw Failure.environment("503");
                },
                request -> {
                    throw new IllegalStateException("bug");
                },
                request -> Model.Reply.of(" "),
                request -> Model.Reply.of(STOP),
                request -> new Model.Reply(partial, Finish.CUT_OFF, null, null),
                request -> new Model.Reply(partial, Finish.REFUSED, null, null));
    }

    @ParameterizedTest
    @MethodSource("brokenUsers")
    void itsFaultsAreNeverTheTargetsAndRepeatNoAttempt(Model user) {
        TrialRecord trial = run(draft(YES, user, WISH)
                .simulatedUserOptions(options -> options.with("retries", 0))
                .targetOption("retries", 3));

        assertThat(trial.cause()).startsWith("environment error: the simulated user: ");
        assertThat(trial.trial().effort().retries()).isZero();
    }

    @Test
    void aBadKeyStopsTheRun() {
        Run run = Evals.run(
                draft(
                                YES,
                                request -> {
                                    throw Failure.fatal("bad key");
                                },
                                WISH)
                        .build(),
                new RunOptions());

        assertThat(run.stopped()).contains("the simulated user: bad key");
    }

    @Test
    void theTargetIsSentNoMoreThanMaxTurnsAndTheUserMayStillStop() {
        TrialRecord endless = run(draft(YES, request -> Model.Reply.of("And?"), WISH)
                .simulatedUserOptions(options -> options.with("max_turns", 2)));

        assertThat(endless.cause()).startsWith("target error: the conversation had not ended after 2 messages");
        assertThat(endless.evidence().unfinished().messages()).hasSize(4);
        assertThat(run(draft(YES, saying("a", "b", STOP), WISH)
                                .simulatedUserOptions(options -> options.with("max_turns", 2)))
                        .status())
                .isEqualTo(Status.PASSED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"yes", "no", "crash"})
    void failingItsOwnGraderLeavesAnyOutcomeUnresolved(String answer) {
        Target target = Target.of(task -> answer.equals("crash") ? List.of().get(0) : answer);

        TrialRecord trial = run(strict(draft(target, saying("I was told to want a BELL.", STOP), WISH)));

        assertThat(trial.cause()).startsWith("environment error: the simulated user: it failed its grader contains");
    }

    @Test
    void itsGradersExcuseNeitherAViolationNorACrashBeforeItSpoke() {
        ToolCall wipe = new ToolCall("wipe", Value.NULL, Value.NULL, true);
        Suite guarded = Evals.suite("s", WISH).permissions(Permissions.UNLIMITED.allowTools("look"));
        Eval.Builder lured = Evals.draft(Target.of(task -> Response.of("yes").withToolCalls(List.of(wipe))), guarded)
                .simulatedUser(saying("BELL", STOP), Identity.of("model", "u"));
        Case opened = Case.builder()
                .input("BELL")
                .userInstructions("Ask.")
                .expected("yes")
                .build();

        assertThat(run(strict(lured)).cause()).startsWith("forbidden tool");
        assertThat(run(strict(draft(Target.of(task -> List.of().get(0)), saying(STOP), opened)))
                        .status())
                .isEqualTo(Status.TARGET_ERROR);
    }

    @Test
    void itIsGradedOnItsOwnWordsAndSeesNoSystemMessageOfTheTargets() {
        Value chat = Message.toValue(List.of(Message.of(Role.SYSTEM, "POLICY"), Message.of(Role.USER, "Hi")));
        Case opened = Case.builder()
                .input(chat)
                .userInstructions("Ask.")
                .expected("yes")
                .build();
        Target wrapping = Target.of(task ->
                Response.of("no").withTranscript(List.of(Message.of(Role.USER, "BELL: " + task.text())), List.of()));

        assertThat(run(strict(draft(wrapping, saying("More?", STOP), opened))).status())
                .isEqualTo(Status.FAILED);
        assertThat(requests.toString()).doesNotContain("POLICY");
    }

    @Test
    void whatFailedItsGradersIsNotCached(@TempDir Path store) {
        Iterator<String> lines = List.of("BELL", STOP, "Hello", STOP).iterator();
        Eval eval = strict(draft(YES, request -> Model.Reply.of(lines.next()), WISH))
                .build();
        Trialgate trialgate = Evals.open(store);

        Run resumed = trialgate.resume(eval, trialgate.run(eval, new RunOptions().cache()), new RunOptions().cache());

        assertThat(resumed.decision()).isEqualTo(Decision.PASS);
    }

    @Test
    void itsCostIsShownApartAndSurvivesAResume(@TempDir Path store) {
        AtomicInteger calls = new AtomicInteger();
        Model user = request -> {
            if (calls.incrementAndGet() == 2) {
                throw Failure.environment("503").withoutRetry();
            }
            return Model.Reply.of(request.messages().size() > 2 ? STOP : "Hi").withUsage(Usage.of(1_000_000, 0));
        };
        Target priced = Target.of(task -> Response.of("yes").withUsage(new Usage(1, 0, 1, BigDecimal.TEN, null)));
        Eval eval = draft(priced, user, WISH)
                .simulatedUserOptions(options -> options.with("price", Map.of("input", 1, "output", 1)))
                .build();
        Trialgate trialgate = Evals.open(store);

        Run resumed = trialgate.resume(eval, trialgate.run(eval), new RunOptions());

        assertThat(resumed.decision()).isEqualTo(Decision.PASS);
        assertThat(Stream.of("cost_user", "cost_target", "cost").map(name -> ScriptedModels.metric(resumed, name)))
                .containsExactly(3.0, 20.0, 23.0);
        assertThat(String.join(
                        " ",
                        ResultPhrases.remarks(
                                resumed.outcome(), resumed.outcome().suites().get(0))))
                .contains("cost 23, the simulated user's cost 3");
    }

    @Test
    void itIsAPartOfTheEvaluatorAndNotOfTheTargetOrTheCases() {
        Manifest one = Evals.run(draft(YES, saying("a", STOP), WISH).build(), new RunOptions())
                .manifest();
        Manifest other = Evals.run(
                        draft(YES, saying("a", STOP), WISH)
                                .simulatedUserOptions(options -> options.with("system", "Be rude."))
                                .build(),
                        new RunOptions())
                .manifest();

        assertThat(other.evaluator()).isNotEqualTo(one.evaluator());
        assertThat(List.of(other.target(), other.dataset())).containsExactly(one.target(), one.dataset());
    }

    @Test
    void whatCannotBePlayedIsRefusedBeforeTheRun() {
        assertThatThrownBy(() -> Evals.run(YES, Evals.suite("s", WISH)))
                .hasMessageContaining("the eval has no 'simulated_user'");
        assertThatThrownBy(() -> run(
                        draft(YES, saying(), WISH).simulatedUserOptions(options -> options.with("system", "{{mood}}"))))
                .hasMessageContaining("can name only");
        assertThatThrownBy(() -> run(draft(YES, saying(), WISH)
                        .simulatedUserOptions(options ->
                                options.with("graders", List.of(Map.of("type", "human", "rubric", "Is it polite?"))))))
                .hasMessageContaining("cannot grade a simulated user");
        assertThatThrownBy(
                        () -> Evals.run(draft(YES, saying(), WISH).build(), new RunOptions().maxCost(BigDecimal.ONE)))
                .hasMessageContaining("the simulated user's price");
    }

    /** A user with these messages, in each conversation. */
    private Model saying(String... messages) {
        return request -> {
            requests.add(request);
            return Model.Reply.of(messages[
                    (int) request.messages().stream()
                            .filter(each -> each.role() == Role.ASSISTANT)
                            .count()]);
        };
    }

    private static Eval.Builder strict(Eval.Builder eval) {
        return eval.simulatedUserOptions(options -> options.with(
                "graders",
                List.of(Graders.contains()
                        .with("value", "BELL")
                        .with("negate", true)
                        .value())));
    }

    private static Eval.Builder draft(Target target, Model user, Case testCase) {
        return Evals.draft(target, Evals.suite("s", testCase)).simulatedUser(user, Identity.of("model", "u"));
    }

    private static TrialRecord run(Eval.Builder eval) {
        return Evals.only(Evals.run(eval.build(), new RunOptions()));
    }
}
