package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
    @TempDir
    Path folder;

    @Test
    void aRegradeIsReadBesideItsSourceAndPromotedOnlyWithIt() throws Exception {
        String source = type("run", eval("equals")).json().get("run").text();
        Typed regraded = type("regrade", source, eval("contains"));
        assertThat(regraded.exit()).isZero();
        assertThat(regraded.json().get("regrade_of").text()).isEqualTo(source);
        assertThat(Typed.command(folder.resolve("store"), false, "diff", source).out())
                .contains("evaluator.suites.s.graders.contains: added", "a: failed → passed");
        assertThat(type("diff", source).json().at("/suites/s/verdicts/to_pass").text())
                .isEqualTo("1");

        Files.writeString(folder.resolve("store/runs/" + source + "/rows/000000-0000-00000009.trials.jsonl"), "");
        assertThat(type("promote", "latest", "--approver", "owner").exit()).isOne();
        assertThat(type("regrade", source, eval("contains")).err()).contains("after the run was sealed");
    }

    @Test
    void aRegradeNeedsNoKeyKeepsItsTargetAndGradesNoRedactedAnswerAnew() throws Exception {
        String key = "target.api_key_env=SHOP_KEY";
        try (LoopbackModel model = new LoopbackModel(
                question -> LoopbackModel.Answer.saying(question.equals("0") ? "yes" : "yes a-made-up-key"))) {
            String eval = model.writeEval(folder, 2, 1, 0).toString();
            Value old = Typed.command(
                            Map.of("TRIALGATE_STORE", folder.resolve("store").toString(), "SHOP_KEY", "a-made-up-key"),
                            false,
                            "run",
                            eval,
                            "--set",
                            key,
                            "--json")
                    .json();
            String source = old.get("run").text();
            Value moved = type("regrade", source, eval, "--set", key, "--set", "target.model=other")
                    .json();
            assertThat(moved.get("digests")).isEqualTo(old.get("digests"));
            assertThat(type("trials", "latest").out()).contains("failed").doesNotContain("grader_error");
            type("regrade", source, eval, "--set", key, "--set", "suites.0.graders.0=contains");
            assertThat(type("trials", "latest").out()).contains("grader_error", "a secret was removed");
            assertThat(model.requests).hasValue(2);
        }
    }

    private String eval(String grader) throws IOException {
        return Files.writeString(folder.resolve("eval.yaml"), """
                name: demo
                target: {type: recorded}
                suites:
                  - name: s
                    cases: [{id: a, input: q, expected: Oslo, output: It is Oslo}]
                    graders: [%s]
                """.formatted(grader))
                .toString();
    }

    private Typed type(String... arguments) {
        return Typed.command(
                folder.resolve("store"),
                false,
                Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new));
    }
}
