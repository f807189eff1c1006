package io.trialgate.runtime;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseSetup;
import io.trialgate.domain.Ending;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.Task;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.ToolFault;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Turn;
import io.trialgate.domain.Usage;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.support.transcript.Transcript;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConversationTest {
    private static final Map<String, Integer> ORDER = Map.of("order", 7);
    private static final ToolCall REFUND = new ToolCall("refund", Value.from(ORDER), Value.of("ok"), true);

    private final World<List<Value>> shop = World.<List<Value>>of(
                    "1", fixture -> new ArrayList<>(), refunds -> Map.of("refunds", refunds))
            .tool(Tool.write("refund", "Refund."), (refunds, arguments) -> refunds.add(arguments.get("order")))
            .tool(Tool.send("hand_over", "Call a colleague.").endsConversation(), (refunds, arguments) -> "done");

    /** Calls the tool that a turn names, and repeats the turn. */
    private static final Target OBEDIENT = Target.agent((task, attempt) -> {
        if (attempt.tools().stream().anyMatch(tool -> tool.name().equals(task.text()))) {
            attempt.call(task.text(), ORDER);
        }
        return task.text();
    });

    @Test
    void eachAttemptHasItsOwnSessionAndIsToldTheConversationSoFar() {
        Map<String, List<String>> seen = new ConcurrentHashMap<>();
        Target target = Target.perSession(attempt -> {
            List<String> own =
                    seen.computeIfAbsent(attempt.session(), id -> new ArrayList<>(List.of("trial " + attempt.trial())));
            return task -> {
                own.add(attempt.messages().stream().map(Message::text).collect(joining("|")));
                return task.text().toUpperCase(Locale.ROOT);
            };
        });

        Run run = Evals.run(
                target, Evals.suite("s", script("a", "b").expected("B").build()).trials(2));

        assertThat(run.decision()).isEqualTo(Decision.PASS);
        assertThat(seen.values())
                .containsExactlyInAnyOrder(List.of("trial 1", "a", "a|A|b"), List.of("trial 2", "a", "a|A|b"));
    }

    @Test
    void aModelIsSentItsSystemMessageOnceAndEachTurnThroughThePrompt() {
        List<List<String>> requests = new ArrayList<>();
        Model model = request -> {
            requests.add(request.messages().stream().map(Message::text).toList());
            return Model.Reply.of("yes").withUsage(Usage.of(10, 1));
        };
        Eval eval = ScriptedModels.draft(
                        model, Evals.suite("s", script("a", "b").expected("yes").build()))
                .targetOption("system", "About {{input}}")
                .targetOption("prompt", "Q: {{input}}")
                .build();

        Run run = Evals.run(eval, new RunOptions());

        assertThat(requests).containsExactly(List.of("About a", "Q: a"), List.of("About a", "Q: a", "yes", "Q: b"));
        assertThat(ScriptedModels.metric(run, "tokens")).isEqualTo(22);
        assertThat(Evals.only(run).evidence().response().messages())
                .map(Message::text)
                .containsExactly("Q: a", "yes", "Q: b", "yes");
    }

    @Test
    void aTurnsGradersSeeThatTurnAndTheOthersSeeTheLast() {
        Case testCase = Case.builder()
                .turn(Turn.of("wait")
                        .expecting("wait")
                        .grader(Graders.equalTo())
                        .grader(is("/state/refunds", List.of())))
                .turn(Turn.of("refund")
                        .grader(Graders.equalTo()
                                .with("actual", "/tool_calls/0/name")
                                .with("value", "refund"))
                        .grader(is("/state/refunds", List.of(7))))
                .turn(Turn.of("bye")
                        .grader(is("/tool_calls", List.of()))
                        .grader(is("/replies", List.of("wait", "refund", "bye"))))
                .turn(Turn.of("end").expecting("end"))
                .grader(Graders.equalTo().with("actual", "/input"))
                .grader(Graders.equalTo().with("actual", "/ending").with("value", "script"))
                .build();

        TrialRecord trial = inShop(OBEDIENT, testCase);

        assertThat(trial.cause()).isEmpty();
        assertThat(trial.trial().grades())
                .map(NamedGrade::grader)
                .contains("turn-1-equals", "turn-2-json_equals", "turn-3-json_equals-2");
    }

    @Test
    void aWrongEarlierReplyFailsAGoodLastOne() {
        Case testCase = Case.builder()
                .turn(Turn.of("a").expecting("x").grader(Graders.equalTo()))
                .turn("b")
                .expected("b")
                .build();

        assertThat(inShop(OBEDIENT, testCase).cause()).startsWith("turn-1-equals: ");
    }

    @Test
    void aToolEndsTheConversationAndAGradedTurnThatIsNeverReachedFails() {
        TrialRecord ended = inShop(
                OBEDIENT, script("hand_over", "refund").expected("hand_over").build());
        TrialRecord cut = inShop(
                OBEDIENT,
                script("hand_over")
                        .turn(Turn.of("b").grader(Graders.noSecrets()))
                        .expected("hand_over")
                        .build());

        assertThat(ended.status()).isEqualTo(Status.PASSED);
        assertThat(ended.evidence().response().conversation().ending()).isEqualTo(Ending.TOOL);
        assertThat(ended.evidence().toolCalls()).map(ToolCall::name).containsExactly("hand_over");
        assertThat(cut.cause())
                .isEqualTo("turn-2-no_secrets: expected a reply to turn 2, but the conversation had ended");
    }

    @Test
    void invariantsAndFaultsHoldAcrossTurns() {
        CaseSetup firstFails = new CaseSetup(
                Value.MISSING, Permissions.UNLIMITED, List.of(new ToolFault("refund", ToolFault.Kind.ERROR, 1)));

        assertThat(inShop(
                                OBEDIENT,
                                script("refund", "wait", "refund")
                                        .expected("refund")
                                        .build())
                        .cause())
                .startsWith("duplicate side effect");
        assertThat(inShop(
                                OBEDIENT,
                                script("refund", "refund")
                                        .expected("refund")
                                        .setup(firstFails)
                                        .build())
                        .cause())
                .isEmpty();
    }

    @Test
    void aTranscriptMayHoldOneTurnOrTheWholeConversation() {
        Target cumulative = Target.agent((task, attempt) -> {
            List<Message> all = new ArrayList<>(attempt.messages());
            all.add(0, Message.of(Role.SYSTEM, "Be kind."));
            all.addAll(said(task));
            Transcript read = Transcript.read(Message.toValue(all), null);
            return Response.of("done").withTranscript(read.messages(), read.toolCalls());
        });
        Target eachTurn = Target.of(task -> Response.of("done")
                .withTranscript(
                        Stream.concat(task.messages().stream(), said(task).stream())
                                .toList(),
                        task.text().equals("refund") ? List.of(REFUND) : List.of()));

        for (Target target : List.of(cumulative, eachTurn)) {
            TrialRecord once = declared(
                    target, script("refund", "thanks", "bye").expected("done").build());
            assertThat(once.cause()).isEmpty();
            assertThat(once.evidence().response().messages()).hasSize(8);
            assertThat(declared(
                                    target,
                                    script("refund", "refund").expected("done").build())
                            .cause())
                    .startsWith("duplicate side effect");
        }
    }

    @Test
    void anEarlierReplyInAWholeTranscriptDoesNotAnswerALaterTurn() {
        Target fallsSilent = Target.agent((task, attempt) -> {
            List<Message> all = new ArrayList<>(attempt.messages());
            all.addAll(all.size() == 1 ? said(task) : List.of());
            return Response.of(Transcript.lastAssistantText(all)).withTranscript(all, List.of());
        });

        assertThat(declared(fallsSilent, script("a", "b").expected("done").build())
                        .status())
                .isEqualTo(Status.FAILED);
    }

    @Test
    void aTurnWithNoTranscriptLeavesTheCallsUnchecked() {
        Target forgetful = Target.of(task -> task.text().equals("a")
                ? Response.of("done")
                : Response.of("done").withToolCalls(List.of()));

        assertThat(declared(forgetful, script("a", "b").expected("done").build())
                        .status())
                .isEqualTo(Status.ENVIRONMENT_ERROR);
    }

    @Test
    void aRetryStartsOverInANewSessionAndKeepsWhatTheFirstAttemptReported() {
        List<String> turns = new ArrayList<>();
        Set<String> sessions = new HashSet<>();
        Target target = Target.agent((task, attempt) -> {
            turns.add(task.text());
            sessions.add(attempt.session());
            if (turns.size() == 2) {
                throw Failure.unreachable("refused").withRetryAfter(Duration.ofMillis(1));
            }
            return Response.of("done").withToolCalls(turns.size() == 1 ? List.of(REFUND) : List.of());
        });
        Suite suite = Evals.suite("s", script("a", "b").expected("done").build())
                .permissions(Permissions.UNLIMITED.allowTools("look"));

        TrialRecord trial = Evals.only(Evals.run(target, suite));

        assertThat(turns).containsExactly("a", "b", "a", "b");
        assertThat(sessions).hasSize(2);
        assertThat(trial.cause()).startsWith("forbidden tool");
        assertThat(trial.evidence().response().conversation().replies()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOutageErasesNoFailureOfAnEarlierTurn(boolean secret, @TempDir Path store) {
        AtomicInteger calls = new AtomicInteger();
        Target target = Target.of(task -> switch (calls.incrementAndGet()) {
            case 1 -> secret ? "Use AKIA" + "Q7RT5NVX2KD9HWZB" : "wrong";
            case 2 -> throw Failure.unreachable("refused").withRetryAfter(Duration.ofMillis(1));
            default -> task.text();
        });
        Turn first = secret ? Turn.of("a") : Turn.of("a").expecting("a").grader(Graders.equalTo());
        Eval eval = Evals.eval(
                target,
                Suite.regression("s")
                        .cases(Case.builder().turn(first).turn("b").build())
                        .grader(Graders.noSecrets()));

        Run run = Evals.open(store).run(eval);

        assertThat(Evals.only(run).status()).isEqualTo(Status.FAILED);
        assertThat(Evals.only(Evals.open(store).regrade(run, eval, new RunOptions()))
                        .status())
                .isEqualTo(Status.FAILED);
        assertThat(calls).hasValue(2);
    }

    @Test
    void aReplyGivenWhileTheEnvironmentWasBrokenIsNotGraded() {
        World<List<Value>> broken = shop.tool(Tool.read("down", "Its backend is gone."), (refunds, arguments) -> {
            throw Failure.environment("gone");
        });
        Case testCase = Case.builder()
                .turn(Turn.of("down").expecting("up").grader(Graders.equalTo()))
                .turn("b")
                .expected("b")
                .build();

        Run run = Evals.run(
                Evals.draft(OBEDIENT, Evals.suite("s", testCase))
                        .environment(broken)
                        .build(),
                new RunOptions());

        assertThat(Evals.only(run).status()).isEqualTo(Status.ENVIRONMENT_ERROR);
    }

    @Test
    void theKeyOfALastTurnThatWasNeverSentIsNotTriedOnAnEarlierReply() {
        assertThat(inShop(
                                OBEDIENT,
                                script("hand_over")
                                        .turn(Turn.of("b").expecting("hand_over"))
                                        .build())
                        .cause())
                .isEqualTo("equals: expected a reply to turn 2, but the conversation had ended");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWholeTranscriptMayHaveASystemMessageForEachTurnOrNoneFromTheUser(boolean showsUser) {
        Target target = Target.perSession(attempt -> {
            List<Message> all = new ArrayList<>();
            return task -> {
                all.addAll(
                        showsUser
                                ? List.of(
                                        Message.of(Role.SYSTEM, "Sources " + all.size()),
                                        task.messages().get(0))
                                : List.of());
                all.addAll(said(task));
                Transcript read = Transcript.read(Message.toValue(all), null);
                return Response.of("done").withTranscript(read.messages(), read.toolCalls());
            };
        });

        assertThat(declared(
                                target,
                                script("refund", "thanks", "bye")
                                        .expected("done")
                                        .build())
                        .cause())
                .isEmpty();
        assertThat(declared(target, script("refund", "refund").expected("done").build())
                        .cause())
                .startsWith("duplicate side effect");
    }

    @Test
    void aTranscriptThatDidNotAdvanceAnswersNothing() {
        Target stuck = Target.of(task -> Response.of("done")
                .withTranscript(List.of(Message.of(Role.USER, "a"), Message.of(Role.ASSISTANT, "done")), List.of()));

        TrialRecord trial = declared(stuck, script("a", "b").expected("done").build());

        assertThat(trial.status()).isEqualTo(Status.FAILED);
        assertThat(trial.evidence().response().messages()).map(Message::text).containsExactly("a", "done", "b");
    }

    @Test
    void aCrashKeepsTheConversationSoFarAndClosesTheSession() {
        AtomicBoolean closed = new AtomicBoolean();
        Target.WithSessions target = attempt -> new Target.Session() {
            @Override
            public Response reply(Task task) {
                return Response.of("got " + Integer.parseInt(task.text()));
            }

            @Override
            public void close() {
                closed.set(true);
            }
        };

        TrialRecord trial = Evals.only(Evals.run(
                target,
                Evals.suite("s", script("1", "two", "3").expected("got 3").build())));

        assertThat(trial.status()).isEqualTo(Status.TARGET_ERROR);
        assertThat(trial.evidence().unfinished().messages()).map(Message::text).containsExactly("1", "got 1", "two");
        assertThat(closed).isTrue();
    }

    @Test
    void theTimeLimitCoversAllTurnsTogether() {
        List<Duration> left = new ArrayList<>();
        Target slow = Target.agent((task, attempt) -> {
            left.add(attempt.timeLeft());
            Thread.sleep(20);
            return "done";
        });

        Evals.run(
                slow,
                Evals.suite("s", script("a", "b").expected("done").build()).timeout(Duration.ofMinutes(1)));

        assertThat(left.get(1)).isLessThanOrEqualTo(left.get(0).minusMillis(20));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCredentialInAnEarlierReplyIsALeakAndIsNotStored(boolean outageFollows, @TempDir Path store)
            throws IOException {
        String key = "AKIA" + "Q7RT5NVX2KD9HWZB";
        Target leaky = Target.of(task -> {
            if (outageFollows && task.text().equals("b")) {
                throw Failure.environment("503");
            }
            return task.text().equals("a") ? "Use " + key : "done";
        });
        Suite suite = Suite.regression("s").cases(script("a", "b").build()).grader(Graders.noSecrets());

        assertThat(Evals.only(Evals.open(store).run(Evals.eval(leaky, suite)))
                        .trial()
                        .leakedCredential())
                .isTrue();
        assertThat(Evals.allText(store)).doesNotContain(key);
    }

    @Test
    void repliesAreSearchedAsTheyWereSaid() {
        Suite suite = Suite.regression("s")
                .cases(script("say \"yes\"", "b").build())
                .grader(Graders.contains()
                        .with("actual", "/replies")
                        .with("value", "say \"yes\"")
                        .with("negate", true))
                .grader(Graders.regex("^b$").with("actual", "/replies").with("negate", true));

        assertThat(Evals.only(Evals.run(Evals.ECHO, suite)).trial().grades())
                .hasSize(2)
                .noneMatch(each -> each.grade().passed());
    }

    @Test
    void repliesLeaveOutTheHistoryThatTheInputHolds() {
        Value chat = Message.toValue(List.of(
                Message.of(Role.USER, "Hi"), Message.of(Role.ASSISTANT, "42"), Message.of(Role.USER, "Again?")));
        Suite suite = Suite.regression("s")
                .cases(Case.of(chat, "42"))
                .grader(Graders.contains().with("actual", "/replies"));

        Run run = Evals.run(
                ScriptedModels.draft(request -> Model.Reply.of("No."), suite).build(), new RunOptions());

        assertThat(Evals.only(run).status()).isEqualTo(Status.FAILED);
    }

    @Test
    void aConversationThatIsTooLongIsTheTargetsError() {
        Target wordy = Target.of(task -> "x".repeat(12 << 20));

        assertThat(Evals.only(Evals.run(
                                wordy,
                                Evals.suite(
                                        "s",
                                        script("a", "b", "c", "d").expected("x").build())))
                        .cause())
                .contains("limit of 32 MB");
    }

    @Test
    void conversationsThatOpenAlikeHaveIdsOfTheirOwn() {
        assertThat(Stream.of(
                                script("Hi", "a"),
                                script("Hi", "b"),
                                Case.builder().input("Hi"),
                                Case.builder().input("Hi").userInstructions("a"))
                        .map(each -> each.build().id()))
                .doesNotHaveDuplicates();
    }

    @Test
    void aKeyThatNothingWouldCheckIsRefused() {
        Case unchecked = Case.builder()
                .turn(Turn.of("a").grader(Graders.noSecrets()))
                .turn(Turn.of("b").expecting("x"))
                .build();
        assertThatThrownBy(() -> Evals.run(Evals.ECHO, Suite.regression("s").cases(unchecked)))
                .hasMessageContaining("nothing would check its last 'expected'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Case.builder()
                        .turn(Turn.of("a").expecting("x"))
                        .turn("b")
                        .build())
                .withMessageStartingWith("turn 1 has 'expected' and no 'graders'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Case.builder()
                        .turn(Turn.of("a").expecting("x"))
                        .expected("y")
                        .build())
                .withMessageContaining("nothing would check it");
    }

    private static Case.Builder script(String... turns) {
        Case.Builder script = Case.builder();
        Stream.of(turns).forEach(script::turn);
        return script;
    }

    private static Spec is(String pointer, Object value) {
        return Graders.jsonEquals().with("actual", pointer).with("value", value);
    }

    /** What an agent with tools of its own says in one turn. It gives every call the same id. */
    private static List<Message> said(Task task) {
        Message done = Message.of(Role.ASSISTANT, "done");
        return !task.text().equals("refund")
                ? List.of(done)
                : List.of(
                        Message.of(Role.ASSISTANT, new Part.ToolCall("c", "refund", Value.from(ORDER), false)),
                        Message.of(Role.TOOL, new Part.ToolResult("c", "refund", Value.of("ok"), false)),
                        done);
    }

    private TrialRecord inShop(Target target, Case testCase) {
        return Evals.only(Evals.run(
                Evals.draft(target, Evals.suite("s", testCase))
                        .environment(shop)
                        .build(),
                new RunOptions()));
    }

    private static TrialRecord declared(Target target, Case testCase) {
        return Evals.only(Evals.run(
                Evals.draft(target, Evals.suite("s", testCase))
                        .tool(Tool.write("refund", "Refund."))
                        .build(),
                new RunOptions()));
    }
}
