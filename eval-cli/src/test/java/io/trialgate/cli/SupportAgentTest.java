package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's first example, run on the JDK that runs the tests. */
class SupportAgentTest {
    @TempDir
    Path store;

    @Test
    void theFirstBuildPassesWithSixOfEight() throws Json.MalformedException {
        Value result = run(0);
        assertThat(result.get("decision").text()).isEqualTo("pass");
        assertTrials(result, 6, 2);
        assertThat(result.at("/suites/refunds/violations").fields()).isEmpty();
    }

    @Test
    void theSecondHasABetterAverageAndIsStoppedByOneDuplicateRefund() throws Json.MalformedException {
        Value result = run(1, "--set", "target.command.2=build-2");
        assertThat(result.get("decision").text()).isEqualTo("fail");
        assertTrials(result, 7, 1);
        assertThat(result.at("/suites/refunds/violations")).isEqualTo(Value.from(Map.of("duplicate_side_effect", 1)));
    }

    private Value run(int exit, String... more) throws Json.MalformedException {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Stream<String> usual =
                Stream.of("run", "../examples/support-agent/eval.yaml", "--json", "--set", "target.command.0=" + java);
        Typed run = Typed.command(
                store, false, Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
        assertThat(run.exit()).as(run.out() + run.err()).isEqualTo(exit);
        return run.json();
    }

    private static void assertTrials(Value result, int passed, int failed) {
        assertThat(result.at("/suites/refunds/cases")).isEqualTo(Value.of(passed + failed));
        assertThat(result.at("/suites/refunds/trials").fields())
                .containsEntry("passed", Value.of(passed))
                .containsEntry("failed", Value.of(failed));
    }
}
