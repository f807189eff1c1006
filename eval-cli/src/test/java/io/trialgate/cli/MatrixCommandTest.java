package io.trialgate.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.cli.LoopbackModel.Answer;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatrixCommandTest {
    private static final String PROMPTS = "{target.prompt: ['kind {{input}}', 'terse {{input}}']}";

    @TempDir
    Path folder;

    private volatile boolean refusesTerse;
    private final LoopbackModel model = new LoopbackModel(question -> question.startsWith("terse")
            ? (refusesTerse ? new Answer(401, "{}") : Answer.saying("no"))
            : Answer.saying("yes"));

    MatrixCommandTest() throws IOException {}

    @AfterEach
    void stop() {
        model.close();
    }

    @Test
    void theTableNamesTheLeaderWhoseRunCanBePromoted() throws Exception {
        String eval = eval(PROMPTS + "\ngate: [{metric: pass_rate, min: 0.9}]");
        Typed typed = type("compare", eval);

        assertThat(typed.exit()).isZero();
        assertThat(typed.err()).isEqualTo("Starting 40 trials, with 40 calls to the target.\n");
        assertThat(typed.out())
                .containsPattern("kind \\{\\{input}} +leader +100% \\(83.2–100\\) .* pass ")
                .containsPattern("terse \\{\\{input}} +behind +0% \\(0–16.8\\) +−100")
                .contains("Leader: kind {{input}}.");
        String leader = typed.out().replaceFirst("(?s).*trialgate promote (\\S+).*", "$1");
        String settings = "into the eval file, or verify will not find it: target.prompt=kind {{input}}";
        assertThat(typed.out()).contains("trialgate promote " + leader + " --approver NAME", settings);
        assertThat(type("promote", leader, "--approver", "ada").out()).contains("PROMOTED", settings);
        assertThat(type("verify", eval, "--set", "target.prompt='kind {{input}}'")
                        .exit())
                .isZero();
    }

    @Test
    void aVariantIsABaselineOnlyByItsIdOrOncePromoted() throws Exception {
        String eval = eval("{target.model: [a, b]}\ngate: [{metric: pass_rate, min: 0.9}]");
        List<String> variants = column(type("compare", eval, "--json").json(), "/run");
        type("regrade", variants.get(1), eval);
        assertThat(type("run", eval, "--baseline", "latest").err()).contains("3 came from 'compare'");

        type("promote", variants.get(0), "--approver", "ada");
        assertThat(baselineOf(eval, "latest")).isEqualTo(variants.get(0));
        assertThat(baselineOf(eval, variants.get(1))).isEqualTo(variants.get(1));
    }

    @Test
    void aNoteSaysWhatElseTheRunsDidNotShare() throws Exception {
        assertThat(notes(PROMPTS)).isEmpty();
        assertThat(notes("{suites.s.trials: [1, 2]}"))
                .singleElement()
                .asString()
                .contains("numbers of trials");
        assertThat(notes("{tools.look.result: [here, there]}\ntools: [{name: look, effect: read, result: found}]"))
                .singleElement()
                .asString()
                .contains("different tools");
        assertThat(notes("{simulated_user.model: [a, b]}\nsimulated_user: " + model.target("retries: 0")))
                .singleElement()
                .asString()
                .contains("different simulated users");
        Files.writeString(folder.resolve("a.sql"), "create table a(x);");
        Files.writeString(folder.resolve("b.sql"), "create table b(x);");
        assertThat(notes("{environment.fixture: [a.sql, b.sql]}\nenvironment: {type: sqlite}\n"
                        + "tools: [{name: look, effect: read, sql: select 1}]"))
                .singleElement()
                .asString()
                .contains("different environments");
    }

    @Test
    void noPartOfASecretInTheLabelIsStored() throws Exception {
        String eval = eval(PROMPTS);
        String label = "the second try with the key sk-proj-Zq7Lm2Xv9Rt4Bn6Kc1Wd8Hs3Jf5Gp0YaUe2Io7";
        assertThat(column(type("compare", eval, "--label", label, "--json").json(), "/label"))
                .containsExactly("[withheld]: kind {{input}}", "[withheld]: terse {{input}}");
        assertThat(type("compare", eval, "--label", label, "--resume").exit()).isZero();
    }

    @Test
    void eachVariantExposesAHoldoutOnceAndNothingShownHoldsItsTextOrCanary() throws Exception {
        String canary = "canary-7f3a9c1e-5be1-4c2d-9d02-aa41";
        String eval = Files.writeString(
                        folder.resolve("held.yaml"), """
                name: held
                target: %s
                matrix: {target.system: [plain, %s]}
                suites:
                  - {name: open, cases: [{id: o, input: shown, expected: 'yes'}], graders: [equals]}
                  - {name: h, kind: holdout, canary: %s, cases: [{id: c, input: private1, expected: private2}], graders: [equals]}
                """.formatted(model.target("retries: 0"), canary, canary))
                .toString();
        assertThat(type("compare", eval).out()).contains("1 case compared");
        Path page = folder.resolve("page.html");
        Typed typed = type("compare", eval, "--holdout", "-o", page.toString());
        type("compare", eval, "--holdout", "--resume");

        assertThat(typed.out()).contains("2 cases compared");
        assertThat(typed.out() + Files.readString(page) + type("list", "--json").out())
                .doesNotContain("private1", "private2", "canary-7f");
        try (Trialgate trialgate =
                Trialgate.builder().store(folder.resolve("store")).build()) {
            assertThat(trialgate.exposures()).hasSize(2);
        }
    }

    @Test
    void runIgnoresTheMatrixAndNoDigestHoldsIt() throws Exception {
        Value without = type("run", model.writeEval(folder, 20, 1, 0).toString(), "--json")
                .json();
        assertThat(type("run", eval(PROMPTS), "--json").json().get("digests")).isEqualTo(without.get("digests"));
    }

    @Test
    void pathsApplyInOrderAndAnOverrideWins() throws Exception {
        String eval = eval("{target: [{type: openai, model: a}, {type: openai, model: b}], " + PROMPTS.substring(1));
        Value result = type(
                        "compare",
                        eval,
                        "--json",
                        "--set",
                        "target.base_url=" + model.url(),
                        "--set",
                        "target.prompt='{{input}}'")
                .json();

        assertThat(column(result, "/label")).containsExactly("a", "b");
        assertThat(column(result, "/set/target/model")).containsExactly("a", "b");
        assertThat(column(result, "/metrics/pass_rate/value")).containsOnly("1");
        assertThat(result.get("leaders").items()).hasSize(2);
    }

    @Test
    void aVariantThatStoppedIsResumedAndStoredRunsCallNothing() throws Exception {
        String eval = eval(PROMPTS);
        refusesTerse = true;
        Typed stopped = type("compare", eval, "--json");
        assertThat(stopped.exit()).isEqualTo(Exit.UNFINISHED);
        assertThat(stopped.err()).contains("terse {{input}} stopped early", "trialgate compare " + eval + " --resume");
        assertThat(column(stopped.json(), "/place")).containsExactly("leader", "undecided");

        refusesTerse = false;
        model.requests.set(0);
        Typed again = type("compare", eval, "--resume", "--json");
        assertThat(again.err()).isEqualTo("Starting 20 trials, with 20 calls to the target.\n");
        Value resumed = again.json();
        List<String> runs = column(resumed, "/run");
        assertThat(runs).isEqualTo(column(stopped.json(), "/run"));
        assertThat(column(resumed, "/place")).containsExactly("leader", "behind");
        assertThat(type("compare", runs.get(0), runs.get(1), "--json").json()).isEqualTo(resumed);
        assertThat(model.requests).hasValue(20);
        assertThat(type("compare", runs.get(0), runs.get(1), "--cache").err()).contains("do not apply");
    }

    @Test
    void runsWithNoLabelAreNamedByTheirModels() throws Exception {
        String eval = eval(PROMPTS);
        String first = type("run", eval, "--json").json().get("run").text();
        type("run", eval, "--set", "target.model=other");
        assertThat(column(type("compare", first, "latest", "--json").json(), "/label"))
                .containsExactly("m", "other");
    }

    @Test
    void variantsUnderDifferentJudgesAreNotRanked() throws Exception {
        Value result = type(
                        "compare",
                        eval("{judge.model: [a, b]}\njudge: " + model.target("retries: 0")),
                        "--set=suites.s.graders=[{type: rubric, rubric: It is polite.}]",
                        "--json")
                .json();
        assertThat(column(result, "/place")).containsOnly("not_compared");
    }

    @Test
    void aLabelHoldsNoCase() throws Exception {
        Typed typed = type(
                "compare",
                eval("{suites.s.cases: [[{input: private1, expected: x}], [{input: private2, expected: x}]]}"));
        assertThat(typed.out() + type("list").out()).contains("default #2").doesNotContain("private");
    }

    @Test
    void theCallsThatCannotBeCountedAreNotPromised() throws Exception {
        String eval = eval(PROMPTS + "\ntools: [{name: look, effect: read, result: found}]");
        assertThat(type("compare", eval).err()).contains("with at least 40 calls to the target");
        assertThat(type("compare", eval, "--set", "target.call_tools=false").err())
                .contains("with 40 calls");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            null                                          | has no 'matrix'
            [a, b]                                        | eval.yaml:4: 'matrix' maps paths to lists
            {target.model: a}                             | needs a list of values
            {target.model: []}                            | needs a list of values
            {target.model: [a, a]}                        | the same value twice
            {target..model: [a]}                          | is no path
            {target.model: [a], target: [{type: openai}]} | would undo a path
            {target.retries: [1, many]}                   | eval.yaml:4: retries
            {suites.t.trials: [1]}                        | unknown item 't'
            {target.prompt: ['{{input}}', '{{vars.x}}']}  | vars
            """)
    void aBadMatrixIsRefusedBeforeAnyCall(String matrix, String refusal) throws Exception {
        Typed typed = type("compare", eval(matrix));
        assertThat(typed.err()).contains(refusal);
        assertThat(typed.exit()).isEqualTo(2);
        assertThat(model.requests).hasValue(0);
        assertThat(type("list", "--json").out()).isEmpty();
    }

    @Test
    void anAbsurdMatrixIsRefusedWithoutBeingExpanded() throws Exception {
        List<String> axes = IntStream.range(0, 70)
                .mapToObj(i -> "target.identity.k" + i + ": [a, b]")
                .toList();
        assertThat(type("compare", eval("{" + String.join(", ", axes) + "}")).err())
                .contains("more than the limit of 100 combinations");
    }

    private String eval(String matrix) throws IOException {
        return Files.writeString(model.writeEval(folder, 20, 1, 0), "matrix: " + matrix + "\n", APPEND)
                .toString();
    }

    private String baselineOf(String eval, String reference) throws Exception {
        return type("run", eval, "--baseline", reference, "--json")
                .json()
                .get("baseline")
                .text();
    }

    private List<Value> notes(String matrix) throws Exception {
        Typed typed = type("compare", eval(matrix), "--json");
        assertThat(typed.exit()).as(typed.err()).isZero();
        return typed.json().get("notes").items();
    }

    private Typed type(String... words) {
        return Typed.command(folder.resolve("store"), false, words);
    }

    private static List<String> column(Value comparison, String pointer) {
        return comparison.get("runs").items().stream()
                .map(run -> run.at(pointer).text())
                .toList();
    }
}
