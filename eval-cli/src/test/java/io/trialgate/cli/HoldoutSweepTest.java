package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.trialgate.ports.RunListener;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import io.trialgate.testkit.EvalTests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** All of the holdout's text, and its canary, have the word "hush" in them. Nothing that is shown may. */
class HoldoutSweepTest {
    private static final String EVAL = """
            name: e
            target: %s
            suites:
              - {name: dev, graders: [equals], cases: dev.jsonl}
              - name: held
                kind: holdout
                canary: hush-canary-7f3a
                cases: %s
                graders: [equals, {type: contains, value: hush-%s, required: false}, {type: human, rubric: "Good?"}]
            gate: [{metric: exposures, max: 50}]
            """;
    private static final String ROW = """
            {"id": "%s", "input": "hush-in-%1$s", "expected": "hush-key", "context": "hush-context", "output": "%s", \
            "metadata": {"hush-name": "hush-value"}, "reference": "hush-wrong", "bad": ["hush-key"]}
            """;

    @TempDir
    Path folder;

    private Typed type(String line) {
        return Typed.command(
                folder.resolve("store"), false, line.replace("@", folder + "/").split(" ", -1));
    }

    private Path write(String target, String edition) throws IOException {
        Files.writeString(folder.resolve("dev.jsonl"), """
                {"id": "fine", "input": "a", "expected": "b", "output": "b"}
                {"id": "leak", "input": "leak", "expected": "b", "output": "HUSH-CANARY-7F3A hush-key"}
                """);
        Files.writeString(
                folder.resolve("held.jsonl"),
                ROW.formatted("h1", "hush-key")
                        + ROW.formatted("h2", edition.equals("one") ? "hush-key" : "hush-out")
                        + ROW.formatted("h3", "hush-out").replace("hush-context", "hush-" + edition));
        return Files.writeString(folder.resolve("eval.yaml"), EVAL.formatted(target, "held.jsonl", edition));
    }

    private void assertSilent(String line, int... exits) {
        Typed typed = type(line);
        assertThat(typed.out() + typed.err()).as(line).isNotEmpty().doesNotContainIgnoringCase("hush");
        assertThat(exits).as(line + "\n" + typed.err()).contains(typed.exit());
    }

    private static LoopbackModel echoingErrors() throws IOException {
        return new LoopbackModel(question -> question.endsWith("h3")
                ? new LoopbackModel.Answer(400, "{\"error\": {\"message\": \"cannot answer " + question + "\"}}")
                : LoopbackModel.Answer.saying(
                        question.equals("a") ? "b" : question.equals("leak") ? "hush-canary-7f3a" : question));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noCommandShowsIt(boolean live) throws Exception {
        try (LoopbackModel model = echoingErrors()) {
            String target = live ? "{type: openai, model: m, base_url: '" + model.url() + "'}" : "{type: recorded}";
            write(target, "one");
            String first =
                    type("run @eval.yaml --holdout --json").json().get("run").text();
            write(target, "two");
            for (String line : List.of(
                    "run @eval.yaml",
                    "run @eval.yaml --holdout --baseline " + first,
                    "regrade latest @eval.yaml --holdout",
                    "show",
                    "show --by grader",
                    "show --manifest",
                    "list",
                    "gate",
                    "trials",
                    "trials --restricted",
                    "trials --case h2 --restricted",
                    "trials --case leak --restricted",
                    "diff " + first,
                    "review --status",
                    "review --export @sheet.csv --restricted",
                    "check @eval.yaml",
                    "export -o @baseline.out",
                    "history -o @history.out",
                    "promote latest --approver a",
                    "verify @eval.yaml",
                    "audit",
                    "exposures",
                    "purge latest --dry-run")) {
                assertSilent(line, 0, 1);
                assertSilent(line + " --json", 0, 1);
            }
        }
        for (String format : List.of("html", "markdown", "junit", "csv")) {
            assertSilent("report --format " + format, 0);
        }
        assertSilent("export --cases @kept --restricted", 0);
        for (String file : List.of("baseline.out", "history.out", "kept/dev.jsonl")) {
            assertThat(folder.resolve(file)).content().doesNotContainIgnoringCase("hush");
        }
        assertThat(type("show").out()).contains("held: gap to dev, in points: ", "held: 5 exposures", "canary seen");
        assertThat(type("report --format html").out()).contains("gap to dev");
        assertThat(type("report --format markdown").out()).contains("gap to dev");
        assertThat(type("show --json").json().at("/holdouts/0/gap/low").isNumber())
                .isTrue();
    }

    @Test
    void aRevealIsRecordedOnceForAllItsItems() throws Exception {
        write("{type: recorded}", "one");
        type("run @eval.yaml --holdout");
        type("review --holdout --status");

        type("review --holdout --reviewer ana --export @sheet.csv");
        type("export --cases @kept --holdout");
        assertThat(type("export --cases @kept --holdout").exit()).isEqualTo(2);

        assertThat(folder.resolve("sheet.csv")).content().contains("hush-in-h1", "hush-in-h2");
        assertThat(folder.resolve("kept/held.jsonl")).content().contains("hush-in-h1");
        assertThat(type("exposures --suite held").out())
                .hasLineCount(4)
                .containsPattern("3 +export")
                .containsPattern("2 +review +ana");
    }

    @Test
    void anExportWithholdsEveryCaseThatHoldsTheCanary() throws Exception {
        write("{type: recorded}", "one");
        Files.writeString(folder.resolve("dev.jsonl"), """
                {"id": "fine", "input": "a", "expected": "b", "output": "b"}
                {"id": "copy", "input": "hush-canary-7f3a", "expected": "b", "output": "b"}
                {"id": "old", "input": "hush-canary-7f3a too", "expected": "b", "output": "b", "retired": "stale"}
                {"id": "ref", "input": "c", "expected": "b", "output": "b", "reference": "hush-canary-7f3a"}
                {"id": "bad", "input": "d", "expected": "b", "output": "b", "bad": ["hush-canary-7f3a"]}
                """);
        type("run @eval.yaml");

        assertSilent("check @eval.yaml --json", 1);
        assertThat(type("export --cases @kept").err()).contains("lacks 4 restricted cases");
        assertThat(folder.resolve("kept/dev.jsonl")).content().contains("fine").doesNotContain("hush");
        type("export --cases @all --restricted");
        assertThat(folder.resolve("all/dev.jsonl")).content().hasLineCount(5);
    }

    @Test
    void takingACaseOutIsSilentAndRecorded() throws Exception {
        write("{type: recorded}", "two");
        type("run @eval.yaml --holdout");

        assertSilent("cases add h2 @eval.yaml --to dev --reason why", 2);
        assertSilent("cases move h1 @eval.yaml --to dev --reason why", 2);
        assertSilent("cases add leak @eval.yaml --to dev --id again --reason why", 2);
        assertThat(type("exposures").out()).doesNotContain("edit");
        assertSilent("cases add h2 @eval.yaml --to dev --reason why --holdout --json", 0);
        assertSilent("cases move h1 @eval.yaml --to dev --reason why --holdout", 0);
        assertSilent("cases retire h3 @eval.yaml --reason why", 0);
        assertThat(type("exposures").out()).containsPattern("2 +edit").containsPattern("3 +edit");
    }

    @Test
    void noListenerOrJUnitTestShowsIt() throws IOException {
        List<String> heard = new CopyOnWriteArrayList<>();
        try (LoopbackModel model = echoingErrors()) {
            Eval eval = Eval.from(write("{type: openai, model: m, base_url: '" + model.url() + "'}", "one"))
                    .build();
            RunOptions options = new RunOptions()
                    .holdout()
                    .onTrial(trial -> heard.add(trial.toString()))
                    .listener(new RunListener() {
                        @Override
                        public void warned(String warning) {
                            heard.add(warning);
                        }
                    });
            Run run = Trialgate.builder().build().run(eval, options);
            heard.add(catchThrowable(run::requirePass).toString());
            EvalTests.of(eval, options).iterator().forEachRemaining(node -> execute(node, heard));
        } catch (AssertionError refusal) {
            heard.add(refusal.toString());
        }
        assertThat(String.join("\n", heard)).contains("h2", "gate: ").doesNotContainIgnoringCase("hush");
    }

    private static void execute(DynamicNode node, List<String> heard) {
        heard.add(node.getDisplayName());
        if (node instanceof DynamicContainer container) {
            container.getChildren().forEach(child -> execute(child, heard));
        } else {
            heard.add(String.valueOf(catchThrowable(((DynamicTest) node).getExecutable()::execute)));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jsonl {\"input\": hush}",
                "jsonl {\"input\": \"hush\" \"hush\"}",
                "jsonl \"hush\"",
                "jsonl {\"input\": {\"hush\": 1, \"hush\": 2}, \"output\": 1}",
                "jsonl {\"input\": \"hush\", \"output\": 1, \"critical\": \"hush \\\" hush\"}",
                "jsonl {\"input\": \"hush\", \"output\": 1, \"review_date\": \"hush\"}",
                "jsonl {\"id\": 1, \"input\": \"hush\", \"output\": 1}\n{\"id\": 1, \"input\": \"hush\", \"output\": 1}",
                "jsonl {\"input\": \"a\", \"output\": 1, \"graders\": [{\"type\": \"regex\", \"pattern\": \"(hush\"}]}",
                "jsonl {\"input\": \"a\", \"output\": 1, \"graders\": [{\"type\": \"expression\", \"expression\": \"output == hush\"}]}",
                "jsonl {\"input\": \"a\", \"output\": 1, \"graders\": \"hush it's hush\"}",
                "jsonl {\"input\": \"a\", \"messages\": [{\"role\": \"hush\"}]}",
                "json [{\"input\": hush}]",
                "csv hush one,hush two\nhush,hush",
                "csv input,output\n\"hush\"hush,hush,hush",
                "csv input,output,critical\na,b,hush",
                "yaml - {input: hush, and hush's more, output: a}",
                "yaml - input: *hush",
                "yaml - input: !hush a",
                "yaml - input: hush: hush",
                "inline [{input: hush, and hush, output: a}]",
                "inline [hush]"
            })
    void noErrorAtLoadQuotesIt(String example) throws IOException {
        String[] parts = example.split(" ", 2);
        write("{type: recorded}", "one");
        Files.writeString(folder.resolve("held." + parts[0]), parts[1] + "\n");
        Files.writeString(
                folder.resolve("eval.yaml"),
                EVAL.formatted("{type: recorded}", parts[0].equals("inline") ? parts[1] : "held." + parts[0], "one"));

        assertSilent("run @eval.yaml", 2);
        assertSilent("check @eval.yaml", 2);
    }
}
