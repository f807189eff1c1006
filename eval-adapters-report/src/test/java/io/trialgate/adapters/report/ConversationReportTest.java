package io.trialgate.adapters.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Task;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.pages.Passages;
import io.trialgate.pages.TextBudget;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.support.page.Passage;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConversationReportTest {
    private static final Target ECHO = Target.of(task -> "heard " + task.text());

    private final Runs runs = new Runs();

    @ParameterizedTest
    @ValueSource(strings = {"html", "markdown", "junit", "csv"})
    void everyFormatHasTheTurnsInOrder(String format) throws IOException {
        assertThat(runs.report(run(eval(ECHO, script("red", "green"))), format))
                .containsSubsequence(
                        "User 1", "red", "heard red", "User 2", "green", "heard green", "script ended after 2 turns");
    }

    @ParameterizedTest
    @ValueSource(strings = {"html", "markdown", "junit", "csv"})
    void aSimulatedUserNeedsNoInput(String format) throws IOException {
        Model user = request -> Model.Reply.of(
                request.messages().stream().anyMatch(each -> each.text().contains("heard")) ? "Bye ###STOP###" : "Hi");
        Case testCase = Case.builder()
                .id("c")
                .userInstructions("Greet it.")
                .expected("other")
                .build();
        Run run = run(eval(ECHO, testCase).simulatedUser(user, Identity.of("user", "1")));
        assertThat(runs.report(run, format))
                .containsSubsequence("Instructions", "Greet it.", "User 1", "heard Hi", "User stops", "Bye")
                .contains("The simulated user stopped after 1 turn.")
                .doesNotContain("Input");
    }

    @ParameterizedTest
    @ValueSource(strings = {"html", "markdown", "junit", "csv"})
    void aLongConversationLosesItsMiddle(String format) throws IOException {
        String[] turns = IntStream.rangeClosed(1, 1000)
                .mapToObj(turn -> "<" + turn + "> " + "word ".repeat(100))
                .toArray(String[]::new);
        assertThat(runs.report(run(eval(ECHO, script(turns))), format))
                .containsSubsequence("User 1", "Left out", "User 1000", "ended after 1,000 turns")
                .doesNotContain("User 500")
                .hasSizeLessThan(150_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"html", "markdown", "junit", "csv"})
    void aHoldoutShowsNoTurn(String format) throws IOException {
        Suite holdout = Runs.suite(SuiteKind.HOLDOUT, "unseen", script("walrus", "narwhal"));
        Run run = runs.trialgate.run(Runs.eval(Task::text, holdout).build(), new RunOptions().holdout());
        assertThat(runs.report(run, format)).doesNotContain("walrus", "narwhal", "User 1");
    }

    @Test
    void theTurnsAreTextInEveryFormat() throws IOException {
        Run run = run(eval(ECHO, script(Runs.AWKWARD.toArray(String[]::new))));
        assertThat(runs.report(run, "html")).doesNotContain("<img src=x", "<b>bold");
        assertThat(runs.report(run, "markdown")).doesNotContain("\n# heading", "\033");
        assertThat(runs.report(run, "junit")).doesNotContain("\n# heading", "\033", "<b>");
    }

    @Test
    void aFailingTurnIsKeptFromTheMiddle() {
        List<Passage> passages = IntStream.range(0, 1000)
                .mapToObj(i -> new Passage("P" + i, "text", i == 400 ? "fail" : "prose"))
                .toList();
        assertThat(new TextBudget(370, 370).fitConversation(passages))
                .extracting(Passage::label)
                .containsExactly("P0", "P1", "Left out", "P399", "P400", "P401", "Left out", "P998", "P999");
    }

    @Test
    void aCallStandsWhereTheTranscriptHasItOrElseBeforeTheReply() {
        Target target = Target.of(task -> Response.of("done")
                .withTranscript(
                        task.text().equals("silent")
                                ? List.of()
                                : List.of(
                                        Message.of(
                                                Role.ASSISTANT,
                                                new Part.Text("wait"),
                                                new Part.ToolCall(
                                                        "1",
                                                        "told",
                                                        Value.object().build(),
                                                        false)),
                                        Message.of(Role.TOOL, new Part.ToolResult("1", "", Value.of("ok"), false))),
                        List.of(new ToolCall(task.text(), Value.object().build(), Value.of("ok"), true))));
        assertThat(text(run(eval(target, script("told", "silent"))))).isEqualTo("""
                User 1: told
                Assistant: wait
                Call: told {}
                Result: ok
                Assistant: done
                User 2: silent
                Call: silent {}
                Result: ok
                Assistant: done
                Ending: The script ended after 2 turns.
                Expected: other""");
    }

    @Test
    void anUnfinishedConversationShowsHowFarItCame() {
        Target target = Target.of(task -> {
            if (task.text().equals("two")) {
                throw Failure.target("crashed")
                        .withToolCalls(
                                List.of(new ToolCall("pay", Value.object().build(), Value.MISSING, false)));
            }
            return " ";
        });
        assertThat(text(run(eval(target, script("one", "two", "three"))))).isEqualTo("""
                User 1: one
                Assistant:\s
                User 2: two
                Call: pay {}
                Failed: no answer
                Not sent: three
                Ending: Unfinished: turn 2 had no reply.
                Expected: other""");
    }

    @Test
    void theCallsOfAnEarlierAttemptAreKeptOutOfTheTurns() {
        AtomicInteger attempts = new AtomicInteger();
        Target target = Target.agent((task, attempt) -> {
            if (task.text().equals("two")) {
                throw attempts.get() == 1
                        ? Failure.environment("down").withRetryAfter(Duration.ZERO)
                        : Failure.target("crashed");
            }
            return attempt.call("look", Map.of("attempt", attempts.incrementAndGet()))
                    .text();
        });
        Tool look = Tool.read("look", "Looks.").with("result", "seen");
        assertThat(text(run(eval(target, script("one", "two")).tool(look).targetOption("retries", 1))))
                .isEqualTo("""
                User 1: one
                Call: look {"attempt":2}
                Result: seen
                Assistant: seen
                User 2: two
                Ending: Unfinished: turn 2 had no reply.
                Expected: other
                Retried: An earlier attempt made the calls below.
                Call: look {"attempt":1}
                Result: seen""");
    }

    @Test
    void aTranscriptCannotPassOffAGradeOrACall() {
        List<Message> transcript = Message.listFrom(Value.from(List.of(
                Map.of("role", "pass", "content", "same"),
                Message.of(
                                Role.ASSISTANT,
                                new Part.ToolCall("1", "pay", Value.object().build(), false))
                        .toValue())));
        Target target = Target.of(task -> Response.of("paid\nPass: same").withTranscript(transcript, List.of()));
        assertThat(text(run(eval(target, script("one"))))).startsWith("""
                User 1: one
                Other: Pass: same
                Reported: pay {}
                Assistant: paid
                │ Pass: same
                """);
    }

    private Run run(Eval.Builder eval) {
        return runs.trialgate.run(eval.build());
    }

    private static String text(Run run) {
        return Passages.asText(Passages.conversation(run.trials().findFirst().orElseThrow()));
    }

    private static Eval.Builder eval(Target target, Case testCase) {
        return Eval.builder("demo").target(target, Identity.of("git", "1")).suite(Runs.suite(testCase));
    }

    /** A case that fails. */
    private static Case script(String... turns) {
        Case.Builder testCase = Case.builder().id("c").expected("other");
        Stream.of(turns).forEach(testCase::turn);
        return testCase.build();
    }
}
