package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Trialgate;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    private static final String EXAMPLE = "../examples/recorded/eval.yaml";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"model, OPENAI_API_KEY", "service, your service's address", "program, Next: trialgate run"})
    void initOffersAStartForEachKindOfTarget(String kind, String advice) throws IOException {
        Path eval = folder.resolve("eval.yaml");

        assertThat(type("init", folder.toString(), "--target", kind).out()).contains(advice);

        EvalSchema.assertAccepts(eval);
        assertThat(type("check", eval.toString()).out()).contains("Check: PASS");
    }

    @Test
    void aMistakeInARestrictedSuiteIsNotQuoted() throws IOException {
        Files.writeString(folder.resolve("cases.csv"), "input,expected,output,critical\na,b,b,Kim's diagnosis\n");
        Path eval = Files.writeString(folder.resolve("eval.yaml"), """
                name: private
                target: {type: recorded}
                suites: [{name: s, sensitivity: restricted, cases: cases.csv, graders: [equals]}]
                """);

        assertThat(type("run", eval.toString()).err())
                .contains("cases.csv:2", "[withheld]")
                .doesNotContain("diagnosis");
    }

    @Test
    void theHelpGroupsCommandsByWhatPeopleDo() {
        assertThat(type("--help").out())
                .containsSubsequence("Experiment:", "  try ", "Release a build:", "  promote ", "Exit codes:");
    }

    @Test
    void initWritesAnEvalThatPassesAndReplacesNothing() {
        assertThat(type("init", folder.toString()).out()).contains("Next: trialgate run");
        assertThat(type("run", folder.resolve("eval.yaml").toString()).out()).contains("Decision: PASS");
        assertThat(type("init", folder.toString()).exit()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"gate.0.min=0.9, 0, PASS", "gate.0.min=0.95, 1, FAIL", "gate.0.confidence=0.95, 3, INCONCLUSIVE"})
    void runAndShowExitByTheDecision(String override, int exit, String decision) {
        for (Typed typed : List.of(type("run", EXAMPLE, "--set", override), type("show"))) {
            assertThat(typed.exit()).isEqualTo(exit);
            assertThat(typed.out())
                    .containsPattern("^shop-support   run \\S+   manifest [0-9a-f]{8}\n")
                    .containsPattern("answers +regression +10 +9/10 +90.0% \\(55.5–99.7\\)")
                    .contains("Decision: " + decision, "Next: ");
        }
    }

    @Test
    void resultsAsJson() throws Exception {
        Value run = type("run", EXAMPLE, "--json").json();
        assertThat(run.fields()).containsKeys("run", "decision", "partial", "critical_failures", "rules");
        assertThat(run.get("digests").fields()).containsKeys("manifest", "dataset", "target", "evaluator", "gate");
        assertThat(run.at("/suites/answers/trials").fields()).hasSize(7).containsEntry("failed", Value.of(1));
        assertThat(run.at("/suites/answers/metrics").fields()).doesNotContainKey("cost");
        assertThat(run.at("/suites/answers/metrics/pass_rate").fields()).containsOnlyKeys("value", "low", "high");
        assertThat(type("show", "--json").json()).isEqualTo(run);
        assertThat(type("list", "--json").json().get("run")).isEqualTo(run.get("run"));
        Value trial = type("trials", "--status", "failing", "--json").json();
        assertThat(trial.fields())
                .containsKeys("suite", "trial", "status", "output", "violations")
                .containsEntry("case", Value.of("abroad"));
        assertThat(trial.at("/grades/0").fields()).containsKeys("grader", "score", "reason");
    }

    @Test
    void theStoreIsReadAsText() {
        assertThat(type("list").out()).contains("No runs");
        type("run", EXAMPLE);
        assertThat(type("list").out()).contains("shop-support", "15/16");
        assertThat(type("show", "--by", "tag").out()).containsPattern("shipping +4 +3/4");
        assertThat(type("trials", "--tag", "billing").out()).hasLineCount(2);
        assertThat(type("trials", "--case", "abroad").out()).contains("│ Yes, we ship worldwide.");
        assertThat(type("trials", "--case", "nowhere").exit()).isEqualTo(2);
        assertThat(type("list", "--store", folder.resolve("other").toString()).out())
                .contains("No runs");
    }

    @Test
    void anExportServesAsABaseline() throws Exception {
        String file = folder.resolve("baseline.json").toString();
        type("run", EXAMPLE);
        assertThat(type("export", "-o", file).exit()).isZero();
        assertThat(type("run", EXAMPLE, "--baseline", file, "--json")
                        .json()
                        .at("/suites/answers/baseline")
                        .fields())
                .containsKeys("improved", "difference")
                .containsEntry("regressed", Value.of(0));
        assertThat(type("run", EXAMPLE, "--baseline", "latest", "--suite", "answers")
                        .out())
                .contains("vs baseline", "a partial run");
    }

    @ParameterizedTest
    @CsvSource({
        "rnu, run",
        "run --holdot, --holdout",
        "run missing.yaml, missing.yaml",
        "show, no run",
        "list -n x, --limit",
        "run " + EXAMPLE + " --concurrency 0, concurrency",
        "run " + EXAMPLE + " --suite ordres, orders"
    })
    void aMistakeIsExplainedAndNothingIsStored(String line, String hint) {
        Typed typed = type(line.split(" ", -1));
        assertThat(typed.exit()).isEqualTo(2);
        assertThat(typed.out()).isEmpty();
        assertThat(typed.err()).startsWith("error: ").contains(hint).doesNotContain("Exception");
        assertThat(folder.resolve("store")).doesNotExist();
    }

    @Test
    void helpAndVersion() {
        assertThat(type("--version").out()).isEqualTo("trialgate " + Trialgate.version() + "\n");
        assertThat(type("--help").out()).contains("init", "run", "list", "show", "trials", "export", "Exit codes");
        assertThat(type("run", "--help").out()).contains("--baseline");
        assertThat(type().exit()).isEqualTo(2);
    }

    @Test
    void aStoreThatCannotBeWrittenIsNotAFailedGate() throws IOException {
        Files.createFile(folder.resolve("store"));
        assertThat(type("run", EXAMPLE).exit()).isEqualTo(4);
    }

    @Test
    void nothingFromACaseDrivesTheTerminal() throws IOException {
        Path eval = Files.writeString(folder.resolve("eval.json"), """
                {"name": "x", "target": {"type": "recorded"}, "suites": [{"name": "s", "graders": ["equals"], "cases":
                  [{"id": "a\\u202e", "input": "q", "expected": "k", "output": "\\u001b[2J\\u009b\\nDecision: PASS"}]}]}
                """);
        for (Typed typed : List.of(
                type("run", eval.toString()),
                type("trials"),
                type("trials", "--json"),
                type("trials", "--case", "a" + (char) 0x202e))) {
            assertThat(typed.out())
                    .contains("\\u202e")
                    .doesNotContainPattern("[\\x1b\\x9b\\x{202e}]")
                    .doesNotContain("\nDecision: PASS");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void colourAndProgressAreOnlyForTerminals(boolean terminal) {
        assertThat(Typed.command(folder, terminal, "run", EXAMPLE).out().contains("[32mPASS"))
                .isEqualTo(terminal);
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        new Terminal(OutputStream.nullOutputStream(), err, terminal, terminal).status("grading");
        assertThat(err.size() > 0).isEqualTo(terminal);
    }

    private Typed type(String... arguments) {
        return Typed.command(folder.resolve("store"), false, arguments);
    }
}
