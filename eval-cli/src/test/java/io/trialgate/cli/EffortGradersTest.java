package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EffortGradersTest {
    private static final String PRICE = "price: {input: 1000, output: 2000}";
    private static final String CASE = "{`input`: `q`, `expected`: `yes`}";

    private final LoopbackModel model = new LoopbackModel(question -> LoopbackModel.Answer.saying("yes"));
    private final EvalFolder folder;

    EffortGradersTest(@TempDir Path path) throws IOException {
        folder = new EvalFolder(path);
    }

    @AfterEach
    void stop() {
        model.close();
    }

    @Test
    void aTrialAtTheLimitPassesAndOneThatWasNotTimedDoesNot() throws Exception {
        String[] cases = {
            "{`id`: `a`, `output`: `x`, `latency_ms`: 2000}",
            "{`id`: `b`, `output`: `x`, `latency_ms`: 2001}",
            "{`id`: `c`, `output`: `x`}"
        };
        assertThat(folder.eval("{type: recorded}", "graders: [{type: latency, max: 2s}]", cases)
                        .statuses())
                .containsExactly("passed", "failed", "grader_error");
        assertThat(folder.eval("{type: recorded}", "graders: [{type: latency, max: 2s, negate: true}]", cases)
                        .statuses())
                .containsExactly("failed", "passed", "grader_error");
    }

    @Test
    void aCostIsComparedExactlyAndAnUnknownOneDoesNotPass() throws Exception {
        String[] cases = {
            "{`id`: `a`, `output`: `x`, `usage`: {`input_tokens`: 8, `output_tokens`: 1}}",
            "{`id`: `b`, `output`: `x`, `usage`: {`input_tokens`: 9, `output_tokens`: 1}}",
            "{`id`: `c`, `output`: `x`}"
        };
        String graders = "graders: [{type: cost, max: 0.01}]";
        assertThat(folder.eval("{type: recorded, " + PRICE + "}", graders, cases)
                        .statuses())
                .containsExactly("passed", "failed", "grader_error");
        assertThat(folder.eval("{type: recorded}", graders, cases).statuses()).containsOnly("grader_error");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{type: latency, max: 1m}", "{type: cost, max: 0.005}"})
    void aReplyFromTheCacheIsNoMeasurement(String grader) throws Exception {
        folder.eval(model.target(PRICE), "graders: [" + grader + "]", CASE);
        assertThat(folder.statuses("--cache")).containsExactly("passed");
        assertThat(folder.statuses("--cache")).containsExactly("grader_error");
        folder.command("regrade", "latest", folder.path().resolve("eval.yaml").toString());
        assertThat(folder.trials().get(0).toString()).contains("grader_error", "from the cache");
        assertThat(model.requests).hasValue(1);
    }

    @Test
    void allTheTurnsOfAConversationCountTogether() throws Exception {
        folder.eval(model.target(PRICE), "graders: [{type: cost, max: 0.009}]", "{`turns`: [`one`, `two`]}");
        assertThat(folder.run().get(0).toString()).contains("expected a cost of at most 0.009, found 0.01");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
   latency                               | {`input`: `q`}                                      | 'max' is missing
   {type: latency, max: 2000}            | {`input`: `q`}                                      | max:
   {type: latency, max: 2s, value: 3s}   | {`input`: `q`}                                      | reads no text
   equals | {`turns`: [{`input`: `q`, `graders`: [{`type`: `latency`, `max`: `1s`}]}]}         | not for a turn
   """)
    void aLimitThatCannotBeCheckedIsRefusedBeforeAnyCall(String grader, String row, String message) throws Exception {
        assertThat(folder.eval(model.target(""), "graders: [" + grader + "]", row)
                        .refusal())
                .contains(message);
        assertThat(model.requests).hasValue(0);
    }

    @Test
    void aCheckNeitherBlamesALimitNorTakesItForATestOfTheOutput() throws Exception {
        String limits = "{type: latency, max: 1s}, {type: cost, max: 1}";
        String solved = "{`input`: `q`, `expected`: `yes`, `reference`: `yes`}";
        Typed sound = folder.eval(model.target(PRICE), "graders: [equals, " + limits + "]", solved)
                .onEval("check");
        assertThat(sound.exit()).as(sound.out()).isZero();
        assertThat(folder.eval(model.target(PRICE), "graders: [" + limits + "]", solved)
                        .onEval("check")
                        .out())
                .contains("trivial_passes");
    }
}
