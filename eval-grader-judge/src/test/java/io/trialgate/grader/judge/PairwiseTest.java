package io.trialgate.grader.judge;

import static io.trialgate.grader.judge.FakeJudge.verdict;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Grade;
import io.trialgate.domain.Grade.Verdict;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Model;
import io.trialgate.ports.PairGrader;
import io.trialgate.support.grading.GradingContext;
import io.trialgate.support.grading.GradingInput;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PairwiseTest {
    private static final Spec PAIRWISE = Judges.pairwise("Which is clearer?");
    private static final Spec BASELINE = PAIRWISE.with("against", "baseline");

    @ParameterizedTest
    @CsvSource({
        "first, second, review, PASS, 1", "first, tie, fail, PASS, 0.75", "tie, tie, fail, PASS, 0.5",
        "second, first, pass, FAIL, 0", "first, first, review, PENDING, 0", "second, second, review, PENDING, 0",
        "tie, first, review, PENDING, 0", "first, first, pass, PASS, 0.5", "second, tie, fail, FAIL, 0.25",
        "first, both, pass, ERROR, 0", "pass, second, pass, ERROR, 0"
    })
    void lossesDecide(String leading, String following, String onDisagreement, Verdict verdict, double score)
            throws Exception {
        assertThat(new FakeJudge(verdict(leading), verdict(following))
                        .grade(PAIRWISE.with("on_disagreement", onDisagreement), "a"))
                .extracting(Grade::verdict, Grade::score)
                .containsExactly(verdict, score);
    }

    @Test
    void bothOrdersAreAskedAndNeitherSideIsNamed() throws Exception {
        FakeJudge judge = new FakeJudge(verdict("first"), verdict("first"));
        Grade grade = judge.grade(PAIRWISE, "SAID");
        assertThat(grade.verdict()).isEqualTo(Verdict.PENDING);
        assertThat(grade.spend().replies()).isEqualTo(2);
        assertThat(judge.material(0)).containsSubsequence("SAID", "KEY").containsOnlyOnce("KEY");
        assertThat(judge.material(1)).containsSubsequence("KEY", "SAID");
        assertThat(judge.instructions() + judge.material(0))
                .doesNotContain("expected", "reference", "baseline", "output");
    }

    @Test
    void theRivalCanBeTheBaselinesOutput() throws Exception {
        FakeJudge judge = new FakeJudge(verdict("second"), verdict("first"));
        assertThat(judge.grade(BASELINE, "NEW").reason()).contains("no baseline");
        GradingContext earlier = new GradingContext() {
            @Override
            public Model.Reply ask(Judge named, Model.Request request) throws Failure {
                return judge.ask(named, request);
            }

            @Override
            public Value baselineOutput() {
                return Value.of("OLD");
            }
        };
        Grade grade = judge.load(BASELINE)
                .grade(new GradingInput(FakeJudge.CASE, Response.of("NEW"), FinalState.NONE, earlier));
        assertThat(grade.verdict()).isEqualTo(Verdict.FAIL);
        assertThat(judge.material(0)).containsSubsequence("NEW", "OLD").doesNotContain("KEY");
        assertThatThrownBy(() -> judge.load(BASELINE.with("value", "x"))).hasMessageContaining("does not go with");
    }

    @Test
    void theSameTextTiesAndAMissingKeyIsAnErrorWithNoCall() throws Exception {
        FakeJudge judge = new FakeJudge();
        assertThat(judge.grade(PAIRWISE, "KEY"))
                .extracting(Grade::verdict, Grade::score)
                .containsExactly(Verdict.PASS, 0.5);
        assertThat(judge.grade(PAIRWISE, FakeJudge.BARE, Response.of("a")).verdict())
                .isEqualTo(Verdict.ERROR);
        assertThat(judge.grade(PAIRWISE.with("value", List.of()), "a").verdict())
                .isEqualTo(Verdict.ERROR);
        assertThat(judge.requests).isEmpty();
    }

    @Test
    void oneComparisonIsTheRequestThatGradingMakes() throws Exception {
        FakeJudge judge = new FakeJudge(verdict("second"));
        assertThat(judge.load(PAIRWISE)
                        .compare(
                                new GradingInput(FakeJudge.CASE, Response.of(""), FinalState.NONE, judge),
                                Value.of("a"),
                                Value.of("KEY")))
                .isEqualTo(PairGrader.Slot.SECOND);
        judge.grade(PAIRWISE, "a");
        assertThat(judge.requests).hasSize(2).containsOnly(judge.requests.get(0));
    }
}
