package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.run;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Grade;
import io.trialgate.domain.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DigestTest {
    private static final String EVAL = """
            name: demo
            target: {type: recorded, identity: {git: abc}, files: [prompt.md], price: {input: 3, output: 4}}
            suites:
              - {name: faq, version: v1, timeout: 30s, cases: cases.csv, graders: [{type: contains}]}
            gate:
              - {metric: pass_rate, min: 0.5}
            """;
    private static final String CASES = "id,input,expected,output,tags\na,Q1,K1,O1,T1\nb,Q2,K2,O2,T2\n";
    private static final String PROMPT = "Be brief.";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Q1         | Q9          | dataset
            K1         | K9          | dataset
            T1         | T9          | dataset
            v1         | v2          | dataset
            O1         | O9          | target
            abc        | abd         | target
            brief      | kind        | target
            contains   | equals      | evaluator
            0.5        | 0.6         | gate
            30s        | 31s         | harness
            output: 4  | output: 5   | harness
            """)
    void aChangeMovesItsOwnDigestAndNoOther(String from, String to, String part) throws IOException {
        Map<String, String> before = digests("a", EVAL, CASES, PROMPT);
        Map<String, String> after =
                digests("b", EVAL.replace(from, to), CASES.replace(from, to), PROMPT.replace(from, to));
        assertThat(before.keySet().stream().filter(name -> !before.get(name).equals(after.get(name))))
                .containsExactlyInAnyOrder("manifest", part);
    }

    @Test
    void orderCommentsSpellingAndPlaceMoveNoDigest() throws IOException {
        String reworded = """
                # The same eval.
                gate: [{min: 0.50, metric: pass_rate}]
                suites:
                  - graders: [{required: true, type: contains}]
                    cases: ./cases.csv
                    kind: regression
                    timeout: 30000ms
                    version: v1
                    name: faq
                target: {price: {output: 4.0, input: 3}, files: [./prompt.md], identity: {git: abc}, type: recorded}
                name: demo
                """;
        String reordered = "tags;output;expected;input;id\r\nT2;O2;K2;Q2;b\r\nT1;O1;K1;Q1;a\r\n";
        assertThat(digests("else/where", reworded, reordered, PROMPT)).isEqualTo(digests("a", EVAL, CASES, PROMPT));
    }

    @Test
    void aJavaGraderIsKnownByItsVersion() {
        Function<String, Manifest> manifest =
                version -> run(ECHO, suite("faq", RIGHT).grader("own", version, trial -> Grade.pass()))
                        .manifest();
        assertThat(manifest.apply("1").differences(manifest.apply("1"))).isEmpty();
        assertThat(manifest.apply("1").differences(manifest.apply("2"))).containsExactly("evaluator");
    }

    private Map<String, String> digests(String place, String eval, String cases, String prompt) throws IOException {
        Path home = Files.createDirectories(folder.resolve(place));
        Files.writeString(home.resolve("cases.csv"), cases);
        Files.writeString(home.resolve("prompt.md"), prompt);
        return run(Eval.from(Files.writeString(home.resolve("eval.yaml"), eval)).build(), new RunOptions())
                .manifest()
                .digests();
    }
}
