package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
