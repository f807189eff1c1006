package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CalibrateCommandTest {
    @TempDir
    Path folder;

    @Test
    void aCalibrationReachesTheTerminalTheGateAndTheReports() throws Exception {
        try (LoopbackModel judge = saying("pass")) {
            String eval = eval(judge, "rubric", "{metric: judge_kappa, min: 0.6}");
            Typed open = type("run", eval);
            assertThat(open.exit()).isEqualTo(Exit.INCONCLUSIVE);
            assertThat(open.out())
                    .contains("has no calibration", "Next: trialgate calibrate ", "--grader rubric --labels FILE");

            Typed calibrated = type(
                    "calibrate", eval, "--labels", write("l.csv", "id,input,output,label\na,q,x,pass\n<b>,q,y,fail\n"));
            assertThat(calibrated.out())
                    .containsPattern("balanced accuracy +0.500")
                    .containsPattern("<b> +fail +pass");
            assertThat(type("calibrate", "--list").out()).contains("from l.csv: κ 0.000 on 2 items");

            assertThat(type("run", eval).out())
                    .contains("FAIL  judge rubric: κ 0.000 is below 0.6", "no corrected rate");
            assertThat(type("report", "--format", "html").out())
                    .contains("Confusion matrix", "People: fail", "from l.csv");
            assertThat(type("report", "--format", "markdown").out()).contains("no corrected rate");
        }
    }

    @Test
    void aJudgeThatAlwaysPicksTheFirstSlotIsExposed() throws Exception {
        try (LoopbackModel judge = saying("first")) {
            String labels = write("l.csv", "input,output_1,output_2,label\nq,x,y,1\nr,x,y,2\n");
            Value result = type(
                            "calibrate", eval(judge, "pairwise", ""), "--labels", labels, "--repeats", "2", "--json")
                    .json();
            assertThat(Stream.of("accuracy", "position_consistency", "preference_fairness", "stability")
                            .map(result::get))
                    .containsExactly(Value.of(0.5), Value.of(0), Value.of(-1), Value.of(1));
            assertThat(result.at("/confusion/2/1")).isEqualTo(Value.of(1));
            assertThat(judge.requests).hasValue(6);
        }
    }

    @Test
    void contradictionsAreRefused() throws IOException {
        String verdicts = write("v.csv", "label,verdict\npass,pass\n");
        assertThat(type("calibrate").exit()).isEqualTo(Exit.REFUSED);
        assertThat(type("calibrate", "--verdicts", verdicts, "--grader", "rubric")
                        .err())
                .contains("calibrates no judge");
        assertThat(type("calibrate", "--verdicts", verdicts, "--repeats", "2").err())
                .contains("go with --labels");
    }

    @Test
    void aJudgeWithoutItsKeyIsRefusedAsInARun() throws Exception {
        try (LoopbackModel judge = saying("pass")) {
            Typed refused = type(
                    "calibrate",
                    eval(judge, "rubric", ""),
                    "--set",
                    "judge.api_key_env=NO_SUCH_JUDGE_KEY",
                    "--labels",
                    write("l.csv", "input,output,label\nq,x,pass\n"));
            assertThat(refused.exit()).isEqualTo(Exit.REFUSED);
            assertThat(refused.err()).contains("NO_SUCH_JUDGE_KEY").doesNotContain("was down");
        }
    }

    @Test
    void aMissingJudgeIsReportedOnce() throws IOException {
        String eval = write("eval.yaml", """
                name: judged
                target: {type: recorded}
                suites:
                  - name: s
                    cases: [{input: q, output: a}]
                    graders:
                      - {type: rubric, rubric: Polite.}
                      - {type: grounded}
                """);
        assertThat(type("run", eval).err())
                .containsOnlyOnce("give the eval a 'judge'")
                .contains("eval.yaml:7");
    }

    private static LoopbackModel saying(String verdict) throws IOException {
        return new LoopbackModel(question ->
                LoopbackModel.Answer.saying("{\\\"reason\\\": \\\"r\\\", \\\"verdict\\\": \\\"" + verdict + "\\\"}"));
    }

    private String eval(LoopbackModel judge, String grader, String rule) throws IOException {
        return write("eval.yaml", """
                name: judged
                target: {type: recorded}
                judge: {type: openai, model: m, base_url: "%s"}
                suites: [{name: s, cases: [{input: q, output: a, expected: b}], graders: [{type: %s, rubric: Polite.}]}]
                gate: [%s]
                """.formatted(judge.url(), grader, rule));
    }

    private String write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private Typed type(String... words) {
        return Typed.command(folder.resolve("store"), false, words);
    }
}
