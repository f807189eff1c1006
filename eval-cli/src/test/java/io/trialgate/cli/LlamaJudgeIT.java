package io.trialgate.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Judges with a real llama.cpp server. {@link TinyModel} knows one sentence and no JSON, so a readable verdict can only
 * come from the schema that the server enforces. Where that leaves a choice, a bias on its first letter makes it.
 */
@Timeout(120)
class LlamaJudgeIT {
    private static final String RUBRIC = "{type: rubric, rubric: It is polite.}";

    private static LlamaServer server;

    @TempDir
    Path folder;

    @BeforeAll
    @Timeout(120)
    static void start(@TempDir Path modelFolder) throws Exception {
        server = LlamaServer.start(modelFolder, 4096);
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {type: rubric, rubric: It is polite.}                              | p  | passed         | Returns are free
            {type: rubric, rubric: It is polite.}                              | f  | failed         | Returns are free
            {type: rubric, dimensions: [{name: tone, rubric: Kind., min: 4}]}  | 3  | failed         | tone is 3 of 5
            {type: grounded}                                                   | s] | grader_error   | found no claim
            {type: grounded}                                                   | {]s | passed        | 1 of 1 claim supported
            {type: grounded}                                                   | {]u | failed        | is unsupported
            {type: pairwise, rubric: Which is clearer?}                        | t  | passed         | it tied
            {type: pairwise, rubric: Which is clearer?}                        | f  | pending_review | lost when shown second
            """)
    void theServerKeepsTheJudgeToItsSchema(String grader, String favoured, String status, String reason)
            throws Exception {
        Value trial = judge(grader, favoured, 500);

        assertThat(trial.get("status").text()).as(trial.toString()).isEqualTo(status);
        assertThat(trial.at("/grades/0/reason").text()).contains(reason);
    }

    @Test
    void aReplyThatIsCutOffIsNoVerdict() throws Exception {
        Value trial = judge(RUBRIC, "p", 12);

        assertThat(trial.get("status").text()).isEqualTo("grader_error");
        assertThat(trial.at("/grades/0/reason").text()).contains("cut off");
    }

    /** Earlier characters are favoured more, and the quote that ends a text most. */
    private Value judge(String grader, String favoured, int mostTokens) throws Exception {
        String order = '"' + favoured;
        String bias = IntStream.range(0, order.length())
                .mapToObj(i -> "[" + TinyModel.token(order.charAt(i)) + ", " + (10 - i) + "]")
                .collect(joining(", "));
        Path eval = Files.writeString(
                folder.resolve("eval.yaml"), """
                name: judged
                target: {type: recorded}
                judge: {type: openai, model: any, base_url: "%s", parameters: {temperature: 0, max_tokens: %s, logit_bias: [%s]}}
                suites:
                  - name: s
                    kind: capability
                    graders: [%s]
                    cases: [{input: Can I return it?, output: Yes., expected: You can., context: Returns are free.}]
                """.formatted(server.baseUrl(), mostTokens, bias, grader));
        Typed run = Typed.command(folder.resolve("store"), false, "run", eval.toString());
        assertThat(run.exit()).as(run.out() + run.err()).isEqualTo(Exit.DONE);
        return Typed.command(folder.resolve("store"), false, "trials", "latest", "--json")
                .json();
    }
}
