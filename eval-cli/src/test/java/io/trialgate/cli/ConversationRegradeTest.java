package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Conversation;
import io.trialgate.domain.gate.Decision;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Fleet;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import io.trialgate.testkit.LocalExecutor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a regrade, a baseline, a resume and a worker make of conversations. */
class ConversationRegradeTest {
    private static final String EVAL = """
            name: e
            environment: {type: sqlite, fixture: shop.sql}
            tools: [{name: note, effect: write, sql: INSERT INTO notes VALUES (1)}]
            suites:
              - name: s
                graders: [contains]
                cases:
                  - {id: scripted, turns: [{input: one, expected: re one, graders: [equals]}, two], expected: re two}
                  - {id: stateful, turns: [{input: look, graders: [{type: expression, expression: "size(state.notes) == 0"}]}, write], expected: re}
                  - {id: simulated, user_instructions: Ask once., expected: more}
            """;
    private static final List<String> PASSED = List.of("scripted passed", "stateful passed", "simulated passed");

    @TempDir
    Path folder;

    private final Trialgate trialgate = Trialgate.builder().build();
    private final List<String> heard = new CopyOnWriteArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name: e          | name: e             | passed | passed        | passed
            }, two]          | }, twice]           | not_run | passed       | passed
            expected: re one | expected: other     | failed | passed        | passed
            [equals]         | [{type: regex, pattern: two}] | failed | passed | passed
            == 0             | == 1                | passed | grader_error  | passed
            Ask once.        | Ask twice.          | passed | passed        | not_run
            """)
    void aRegradeUsesAConversationOnlyIfItWouldGoTheSameWay(
            String old, String edited, String scripted, String stateful, String simulated) throws IOException {
        Run run = trialgate.run(eval(EVAL).build());
        heard.clear();

        Run again = trialgate.regrade(run, eval(EVAL.replace(old, edited)).build());

        assertThat(Talks.statuses(run)).isEqualTo(PASSED);
        assertThat(Talks.statuses(again))
                .containsExactly("scripted " + scripted, "stateful " + stateful, "simulated " + simulated);
        assertThat(heard).isEmpty();
    }

    @Test
    void aStateGradersVerdictDoesNotMoveToAnotherTurn() throws IOException {
        String grader = "graders: [{type: expression, name: empty, expression: 'size(state.notes) == 0'}]";
        String cases = EVAL.substring(0, EVAL.indexOf("      - {id")) + "      - {id: c, expected: re, turns: %s}";
        Run run = trialgate.run(
                eval(cases.formatted("[{input: look, " + grader + "}, write]")).build());

        Run moved = trialgate.regrade(
                run,
                eval(cases.formatted("[look, {input: write, " + grader + "}]")).build());

        assertThat(Talks.statuses(run)).containsExactly("c passed");
        assertThat(Talks.statuses(moved)).containsExactly("c grader_error");
    }

    @Test
    void anotherSimulatedUserNeedsNewConversationsOnlyWhereItSpeaks() throws IOException {
        Run run = trialgate.run(eval(EVAL).build());

        Run again = trialgate.regrade(
                run,
                eval(EVAL)
                        .simulatedUser(Talks.user("more"), Identity.of("user", "2"))
                        .build());

        assertThat(Talks.statuses(again)).containsExactly("scripted passed", "stateful passed", "simulated not_run");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name: e   | name: e    | 1 | PASS
            }, two]   | }, twoo]   | 1 | INCONCLUSIVE
            Ask once. | Ask again. | 1 | INCONCLUSIVE
            name: e   | name: e    | 2 | INCONCLUSIVE
            """)
    void aBaselineIsPairedOnlyWithTheSameConversation(String old, String edited, String user, Decision decision)
            throws IOException {
        String gated = EVAL + "gate: [{metric: pass_rate, max_drop: 0}]";
        Run baseline = trialgate.run(eval(EVAL).build());
        // One case now fails, which is no drop only if it is not known to have passed.
        Eval.Builder candidate =
                eval(gated.replace(old, edited)).simulatedUser(Talks.user("more"), Identity.of("user", user));
        String failing = old.contains("two") ? "two" : "more";
        if (decision != Decision.PASS) {
            candidate.target(
                    Target.of(task -> task.text().startsWith(failing) ? "no" : "re " + task.text()),
                    Identity.of("git", "2"));
        }

        assertThat(trialgate
                        .run(candidate.build(), new RunOptions().baseline(baseline))
                        .decision())
                .isEqualTo(decision);
    }

    @Test
    void aResumeStartsAnUnfinishedConversationOver() throws IOException {
        AtomicBoolean down = new AtomicBoolean(true);
        Model user = request -> {
            if (down.get() && request.messages().size() > 2) {
                throw Failure.environment("down").withoutRetry();
            }
            return Talks.user("more").complete(request);
        };
        Eval eval = eval(EVAL).simulatedUser(user, Identity.of("user", "1")).build();
        Run run = trialgate.run(eval);
        assertThat(Talks.statuses(run)).contains("simulated environment_error");
        heard.clear();
        down.set(false);

        Run resumed = trialgate.resume(eval, run, new RunOptions());

        assertThat(Talks.statuses(resumed)).isEqualTo(PASSED);
        assertThat(heard).containsExactly("more");
        assertThat(resumed.trials().map(trial -> trial.evidence().unfinished())).containsOnlyNulls();
    }

    @Test
    void workersHoldTheSameConversations() throws IOException {
        Eval.Builder eval = eval(EVAL);
        try (Fleet fleet = trialgate.fleet(new LocalExecutor())) {
            fleet.serve(eval, 2, new RunListener() {});

            Run remote = trialgate.run(eval.build(), new RunOptions().fleet(fleet));

            assertThat(Talks.statuses(remote)).isEqualTo(PASSED);
            assertThat(conversations(remote)).isEqualTo(conversations(trialgate.run(eval.build())));
        }
    }

    private static List<Conversation> conversations(Run run) {
        return run.trials()
                .map(trial -> trial.evidence().said().orElseThrow().conversation())
                .toList();
    }

    private Eval.Builder eval(String text) throws IOException {
        Files.writeString(folder.resolve("shop.sql"), "CREATE TABLE notes(id);");
        Target agent = Target.agent((task, attempt) -> {
            heard.add(task.text());
            if (task.text().equals("write")) {
                attempt.call("note", Map.of());
            }
            return "re " + task.text();
        });
        return Talks.eval(Files.writeString(folder.resolve("eval.yaml"), text)).target(agent, Identity.of("git", "1"));
    }
}
