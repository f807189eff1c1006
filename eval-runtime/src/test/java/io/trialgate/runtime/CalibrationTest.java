package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.agreement.Answer;
import io.trialgate.domain.agreement.Figure;
import io.trialgate.domain.agreement.Judgement;
import io.trialgate.domain.agreement.Orders;
import io.trialgate.domain.agreement.Scorecard;
import io.trialgate.domain.agreement.Share;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.EvalSteps;
import io.trialgate.domain.gate.JudgeResult;
import io.trialgate.domain.gate.JudgeRule;
import io.trialgate.domain.gate.NextStep;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.review.ReviewItem;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Plugins;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CalibrationTest {
    private static final Spec ASKING = Spec.type("asking");
    private static final JudgeRule KAPPA = Rule.judge(Figure.KAPPA, 0.6);

    @TempDir
    Path folder;

    private Trialgate trialgate;

    /** By default it says whatever the output is. */
    private volatile Model judge =
            request -> Model.Reply.of(request.messages().get(0).text());

    @BeforeEach
    void open() {
        trialgate = Trialgate.builder()
                .store(folder.resolve("store"))
                .plugins(Plugins.installed().with(new JudgeTest.Asking()))
                .build();
    }

    @Test
    void aRuleIsOpenUntilTheJudgeIsCalibratedAndARunKeepsWhatItWasDecidedWith() throws IOException {
        Eval eval = draft(ASKING).rule(KAPPA).build();
        Run before = trialgate.run(eval);
        assertThat(before.decision()).isEqualTo(Decision.INCONCLUSIVE);
        assertThat(new NextStep(
                                before.id(),
                                null,
                                before.outcome(),
                                EvalSteps.of(before.manifest(), Value.MISSING, "e.yaml", NextStep::spell),
                                NextStep::spell)
                        .advice())
                .contains("trialgate calibrate e.yaml --grader asking --labels FILE");
        assertThat(trialgate.calibrations().lacking(before))
                .extracting(JudgeResult::grader)
                .containsExactly("asking");

        calibrate(eval, 16, 4);
        Run after = trialgate.run(eval).requirePass();
        assertThat(trialgate.calibrations().lacking(before)).isEmpty();
        assertThat(after.toValue().at("/judges/0/calibration/kappa")).isEqualTo(Value.of(0.6));
        assertThat(after.outcome().judges().get(0).correction().rate()).isNotNull();

        calibrate(eval, 10, 10);
        assertThat(trialgate.find(after.id()).outcome()).isEqualTo(after.outcome());
        assertThat(trialgate.run(eval).decision()).isEqualTo(Decision.FAIL);
    }

    @Test
    void aLuckyCalibrationDoesNotHideTheOthers() throws IOException {
        Eval eval = draft(ASKING).rule(KAPPA).build();
        calibrate(eval, 10, 10);
        assertThat(calibrate(eval, 20, 0).earlier()).hasSize(1);
        assertThat(trialgate.run(eval).outcome().reasons())
                .anyMatch(reason -> reason.text().endsWith("1 earlier calibration of this judge fell short"));

        Path first = Evals.files(folder, "000001.json").get(0);
        Files.writeString(first, Files.readString(first).replace("\"fail\":10", "\"fail\":11"));
        assertThatThrownBy(() -> trialgate.run(eval)).hasMessageContaining("damaged");
        Files.delete(first);
        assertThatThrownBy(() -> trialgate.run(eval)).hasMessageContaining("000001.json is missing");
    }

    @Test
    void theNewestCalibrationCannotBeDroppedUnseen() throws IOException {
        Eval eval = draft(ASKING).rule(KAPPA).build();
        calibrate(eval, 20, 0);
        trialgate.run(eval).requirePass();
        calibrate(eval, 10, 10);

        Files.delete(Evals.files(folder, "000002.json").get(0));

        assertThatThrownBy(() -> trialgate.run(eval)).hasMessageContaining("000002.json is missing");
        assertThat(trialgate.releases().audit().isIntact()).isFalse();
    }

    @Test
    void aChangedJudgeHasNoCalibrationButARenamedOneDoes() throws IOException {
        calibrate(draft(ASKING).build(), 20, 0);
        trialgate.run(draft(ASKING.with("name", "other")).rule(KAPPA).build()).requirePass();
        Eval changed = draft(ASKING)
                .judge(Spec.type("scripted").with("identity", Map.of("v", "2")))
                .rule(KAPPA)
                .build();
        assertThat(trialgate.run(changed).decision()).isEqualTo(Decision.INCONCLUSIVE);
    }

    @Test
    void aGoodJudgeCoversNoSuiteAndPassesNoReport() throws IOException {
        calibrate(draft(ASKING).build(), 20, 0);
        Map.of(SuiteKind.REGRESSION, Decision.FAIL, SuiteKind.CAPABILITY, Decision.UNGATED)
                .forEach((kind, decision) -> {
                    Suite failing = Suite.of(kind, "s").cases(Case.of("no", "")).grader(ASKING);
                    assertThat(trialgate.run(draft(failing).rule(KAPPA).build()).decision())
                            .isEqualTo(decision);
                });
    }

    @Test
    void confidenceNeedsEnoughLabels() throws IOException {
        Eval eval = draft(ASKING).rule(KAPPA.confidence(0.95)).build();
        calibrate(eval, 3, 0);
        assertThat(trialgate.run(eval).outcome().reasons())
                .anyMatch(reason -> reason.remedy() == Reason.Remedy.ADD_LABELS);
        calibrate(eval, 50, 2);
        trialgate.run(eval).requirePass();
    }

    @Test
    void aJudgeThatIsDownOrUnclearIsNotCalibrated() {
        Eval eval = draft(ASKING).build();
        AtomicInteger calls = new AtomicInteger();
        List<Model> broken = List.of(
                request -> Model.Reply.of("unclear"),
                request -> {
                    throw Failure.fatal("bad key");
                },
                request -> {
                    if (calls.incrementAndGet() > 3) {
                        throw Failure.environment("503").withoutRetry();
                    }
                    return Model.Reply.of("pass");
                });
        for (Model each : broken) {
            judge = each;
            assertThatThrownBy(() -> calibrate(eval, 5, 0))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageStartingWith("no calibration was stored");
        }
        assertThat(trialgate.calibrations().all()).isEmpty();
    }

    @Test
    void repeatsMeasureStabilityAndNoTextIsStored() throws IOException {
        AtomicInteger calls = new AtomicInteger();
        judge = request -> Model.Reply.of(calls.incrementAndGet() == 2 ? "fail" : "pass");
        CalibrationResult result = trialgate
                .calibrations()
                .calibrate(
                        draft(ASKING).build(),
                        null,
                        labels(2, 0),
                        new CalibrationOptions().repeats(3).concurrency(1));
        assertThat(result.scorecard().stable()).isEqualTo(new Share(3, 1, 0));
        assertThat(result.disagreements()).extracting(Judgement::id).containsExactly("row 2", "row 4");
        assertThat(Evals.allText(folder.resolve("store"))).contains("row 2").doesNotContain("question");
    }

    @Test
    void badLabelsAreRefusedTogetherBeforeTheJudgeIsAsked() throws IOException {
        judge = request -> {
            throw new AssertionError("asked");
        };
        Path file = Files.writeString(
                folder.resolve("bad.csv"), "id,input,output,label\na,q,x,maybe\nb,q,x,\nc,q,x,2\nc,q,x,pass\n");
        assertThatThrownBy(
                        () -> trialgate.calibrations().calibrate(draft(ASKING).build(), "asking", file))
                .hasMessageContainingAll(
                        "bad.csv:2: a label here is pass or fail",
                        "bad.csv:3: this row has no 'label'",
                        "bad.csv:4",
                        "bad.csv:5: the id");
    }

    @Test
    void aRuleOnAGraderThatIsNoJudgeIsRefused() {
        Eval eval = Evals.draft(ECHO, Evals.suite("s", Evals.RIGHT))
                .rule(KAPPA.grader("equals"))
                .build();
        assertThatThrownBy(() -> trialgate.run(eval)).hasMessageContaining("asks a model, and 'equals' does not");
    }

    @Test
    void verdictsFromElsewhereAreComparedAndNotStored() throws IOException {
        Path pairs =
                Files.writeString(folder.resolve("v.csv"), "label,verdict,swapped_verdict\n1,1,2\n2,2.0,2\ntie,,tie\n");
        Scorecard scorecard = trialgate
                .calibrations()
                .compare(pairs, new CalibrationOptions())
                .scorecard();
        assertThat(scorecard.orders()).isEqualTo(new Orders(1, 1, 0, 1));
        Path bits = Files.writeString(folder.resolve("b.csv"), "label,verdict\n1,1\n0,1\n");
        assertThat(trialgate
                        .calibrations()
                        .compare(bits, new CalibrationOptions())
                        .disagreements())
                .containsExactly(Judgement.of("row 2", Answer.FAIL, Answer.PASS));
        assertThat(trialgate.calibrations().all()).isEmpty();
    }

    @Test
    void aReviewedSampleCalibratesWithNoModelCallAndTheGateThenDecides() {
        Run run = trialgate.run(draft(answering("pass", "pass", "pass", "fail"))
                .rule(Rule.passRate().atLeast(0.5))
                .rule(Rule.judge(Figure.ACCURACY, 0.75))
                .build());
        judge = request -> {
            throw new AssertionError("asked");
        };
        assertThatThrownBy(() -> trialgate.calibrations().calibrate(run, null, new CalibrationOptions()))
                .hasMessageContaining("--sample");
        passSample(run);
        CalibrationResult result = trialgate.calibrations().calibrate(run, "asking", new CalibrationOptions());
        assertThat(result.disagreements()).containsExactly(Judgement.of("s/c3", Answer.PASS, Answer.FAIL));
        assertThat(run.decision()).isEqualTo(Decision.INCONCLUSIVE);
        trialgate.gate(run).requirePass();
    }

    @Test
    void aSampleThatLeavesOutUnreadableVerdictsIsRefused() {
        Run run = trialgate.run(draft(answering("pass", "pass", "unclear")).build());
        passSample(run);
        assertThatThrownBy(() -> trialgate.calibrations().calibrate(run, null, new CalibrationOptions()))
                .hasMessageContaining("no verdict on 1 of 3 trials");
    }

    private static Suite answering(String... outputs) {
        return Suite.regression("s")
                .cases(IntStream.range(0, outputs.length)
                        .mapToObj(i -> Case.of("c" + i, outputs[i], ""))
                        .toArray(Case[]::new))
                .grader(ASKING);
    }

    private void passSample(Run run) {
        ReviewSession desk = trialgate
                .reviews(run)
                .pile(new ReviewOptions("tester").sample(10))
                .desk();
        for (Optional<ReviewItem> item = desk.next(""); item.isPresent(); item = desk.next("")) {
            desk.label(item.get().key(), ReviewItem.Choice.PASS, "", Duration.ZERO);
        }
    }

    private CalibrationResult calibrate(Eval eval, int right, int wrong) throws IOException {
        return trialgate.calibrations().calibrate(eval, "asking", labels(right, wrong));
    }

    /** So many items of each label whose output is that label, and so many whose output is the other. */
    private Path labels(int right, int wrong) throws IOException {
        StringBuilder rows = new StringBuilder("input,output,label\n");
        for (int i = 0; i < right + wrong; i++) {
            rows.append((i < right
                            ? "question %s,pass,pass\nquestion -%<d,fail,fail\n"
                            : "question %s,fail,pass\nquestion -%<d,pass,fail\n")
                    .formatted(i));
        }
        return Files.writeString(folder.resolve("labels.csv"), rows);
    }

    private Eval.Builder draft(Spec grader) {
        return draft(Suite.regression("s").cases(Case.of("pass", "")).grader(grader));
    }

    private Eval.Builder draft(Suite suite) {
        return Evals.draft(ECHO, suite)
                .plugins(Plugins.installed()
                        .with(new JudgeTest.Asking())
                        .with(new ScriptedModels.Provided(request -> judge.complete(request))))
                .judge(Spec.type("scripted"));
    }
}
