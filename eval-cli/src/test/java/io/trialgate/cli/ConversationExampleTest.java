package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs examples/conversation, and reads its trials as its first lines say. */
class ConversationExampleTest {
    private static final String EXAMPLE = "../examples/conversation/eval.yaml";

    @TempDir
    Path store;

    @BeforeAll
    static void needsPython() {
        assumeTrue(Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "python3"))));
    }

    @Test
    void theFirstBuildPasses() {
        command(0, "run", EXAMPLE);
        assertThat(command(0, "trials").out()).contains("passed  (2 turns) repairs/wants-a-person");
        assertThat(command(0, "trials", "--case", "wants-a-person").out()).contains("A tool ended it after 2 turns.");
    }

    @Test
    void itsCasesPassTheCheck() {
        command(0, "check", EXAMPLE);
    }

    @Test
    void theSecondForgetsABookingAndItsTrialShowsWhere() throws Json.MalformedException {
        assertThat(command(1, "run", EXAMPLE, "--set", "target.command.2=build-2")
                        .out())
                .contains("1 of 4 cases failed");
        assertThat(command(0, "trials", "--case", "moves-after-small-talk").out())
                .containsSubsequence(
                        "user 1    │ I am Kim.",
                        "call      │ book(",
                        "assistant │ See you on Friday",
                        "assistant │ We are open from 9 to 6.\n  expected  │ 9 to 6\n  pass      │ turn-2-contains",
                        "user 3    │ This is Kim again.",
                        "call      │ book(",
                        "ending    │ The script ended after 3 turns.",
                        "fail      │ same_state")
                .doesNotContain("cancel(");
        Value trial = command(0, "trials", "--case", "moves-after-small-talk", "--json")
                .json();
        assertThat(trial.at("/grades/1/turn")).isEqualTo(Value.of(2));
    }

    private Typed command(int exit, String... arguments) {
        Typed typed = Typed.command(store, false, arguments);
        assertThat(typed.exit()).as(typed.out() + typed.err()).isEqualTo(exit);
        return typed;
    }
}
