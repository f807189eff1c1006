package io.trialgate.domain.agreement;

import static io.trialgate.domain.agreement.Answer.FAIL;
import static io.trialgate.domain.agreement.Answer.OUTPUT_1;
import static io.trialgate.domain.agreement.Answer.OUTPUT_2;
import static io.trialgate.domain.agreement.Answer.PASS;
import static io.trialgate.domain.agreement.Answer.TIE;
import static io.trialgate.domain.agreement.Answer.UNREADABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.trialgate.domain.Scorecards;
import io.trialgate.domain.results.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScorecardTest {
    static Scorecard table(long passPass, long passFail, long failPass, long failFail) {
        return new Scorecard(
                new Confusion(Map.of(
                        PASS, Map.of(PASS, passPass, FAIL, passFail), FAIL, Map.of(PASS, failPass, FAIL, failFail))),
                0,
                new Orders(0, 0, 0, 0),
                new Share(0, 0, 0));
    }

    @Test
    void figuresMatchThoseWorkedByHand() {
        Map<Figure, Estimate> figures = table(40, 10, 5, 25).figures();
        assertThat(figures.get(Figure.ACCURACY).value()).isEqualTo(65 / 80.0);
        assertThat(figures.get(Figure.BALANCED_ACCURACY).value()).isCloseTo((0.8 + 25 / 30.0) / 2, within(1e-12));
        assertThat(figures.get(Figure.F1).value()).isEqualTo(80 / 95.0);
        assertThat(figures.get(Figure.KAPPA).value()).isCloseTo(1900 / 3100.0, within(1e-12));
        assertThat(figures).doesNotContainKeys(Figure.POSITION_CONSISTENCY, Figure.STABILITY);
    }

    @Test
    void theIntervalOfAccuracyIsClopperAndPearsons() {
        Estimate accuracy = table(40, 10, 5, 25).figures().get(Figure.ACCURACY);
        Estimate exact = new Share(65, 15, 0).measure(0.975).orElseThrow();
        assertThat(accuracy.low()).isCloseTo(exact.low(), within(1e-6));
        assertThat(accuracy.high()).isCloseTo(exact.high(), within(1e-6));
    }

    @Test
    void aFewFlawlessVerdictsProveLittle() {
        Estimate kappa = table(5, 0, 0, 5).figures().get(Figure.KAPPA);
        assertThat(kappa.value()).isEqualTo(1);
        assertThat(kappa.low()).isLessThan(0.5);
        assertThat(kappa.high()).isEqualTo(1);
    }

    @Test
    void labelsOfOneKindGiveNoKappa() {
        assertThat(table(10, 0, 0, 0).figures()).containsOnlyKeys(Figure.ACCURACY, Figure.F1, Figure.SENSITIVITY);
    }

    @Test
    void bothOrdersShowALikingForASlot() {
        Scorecard scorecard = Scorecard.of(List.of(
                pair(OUTPUT_1, OUTPUT_1),
                pair(TIE, TIE),
                pair(OUTPUT_1, OUTPUT_2),
                pair(OUTPUT_1, TIE),
                pair(TIE, OUTPUT_2),
                pair(OUTPUT_2, OUTPUT_1),
                pair(UNREADABLE, UNREADABLE),
                pair(OUTPUT_1, UNREADABLE)));
        assertThat(scorecard.orders()).isEqualTo(new Orders(2, 3, 1, 2));
        assertThat(scorecard.unreadable()).isEqualTo(3);
        assertThat(scorecard.measure(Figure.POSITION_CONSISTENCY, null)).contains(new Estimate(0.25, 0.25, 0.5));
        assertThat(scorecard.measure(Figure.PREFERENCE_FAIRNESS, null)).contains(new Estimate(-0.25, -0.5, 0.0));
    }

    @Test
    void repeatsThatCannotBeReadAreNotStable() {
        Scorecard scorecard = Scorecard.of(Stream.of(
                        List.of(FAIL, FAIL),
                        List.of(PASS, FAIL),
                        List.of(UNREADABLE, UNREADABLE),
                        List.of(PASS, UNREADABLE))
                .map(verdicts -> new Judgement("i", PASS, verdicts, null))
                .toList());
        assertThat(scorecard.stable()).isEqualTo(new Share(1, 1, 2));
    }

    @Test
    void hidingAMistakeNeverRaisesWhatARuleCanPassOn() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            List<Judgement> given = new ArrayList<>();
            List<Judgement> hidden = new ArrayList<>();
            for (int i = 1 + random.nextInt(30); i > 0; i--) {
                Judgement item =
                        Judgement.of("i", random.nextBoolean() ? PASS : FAIL, random.nextBoolean() ? PASS : FAIL);
                given.add(item);
                hidden.add(item.agrees() || random.nextBoolean() ? item : Judgement.of("i", item.label(), UNREADABLE));
            }
            Map<Figure, Estimate> before = Scorecard.of(given).figures();
            Scorecard.of(hidden).figures().forEach((figure, after) -> {
                assertThat(after.low()).isCloseTo(before.get(figure).low(), within(1e-9));
                assertThat(after.value()).isBetween(after.low(), after.high());
            });
        }
    }

    @Test
    void boundsMatchTheFormulaWorkedWithSciPy() {
        Map<Figure, Estimate> figures = table(40, 10, 5, 25).figures();
        assertThat(figures.get(Figure.KAPPA).low()).isCloseTo(0.402139, within(1e-6));
        assertThat(figures.get(Figure.KAPPA).high()).isCloseTo(0.775059, within(1e-6));
        assertThat(figures.get(Figure.F1).low()).isCloseTo(0.746123, within(1e-6));
        assertThat(figures.get(Figure.F1).high()).isCloseTo(0.913960, within(1e-6));
    }

    @Test
    void theF1OfPairsIsAMeanOverTheLabels() {
        assertThat(Scorecards.of("11 11 12 22").figures().get(Figure.F1).value())
                .isCloseTo((0.8 + 2 / 3.0) / 2, within(1e-12));
    }

    @Test
    void unreadableVerdictsAloneMeasureNothing() {
        assertThat(Scorecards.of("p? f?").hasVerdicts()).isFalse();
        assertThat(Scorecards.of("p? fp").hasVerdicts()).isTrue();
    }

    @Test
    void anUnreadableVerdictAgreesWithNothingAndIsNoMistakeInKappa() {
        assertThat(Judgement.of("i", PASS, UNREADABLE).agrees()).isFalse();
        assertThat(Scorecards.of("pp p? ff ff").figures().get(Figure.KAPPA).value())
                .isCloseTo(0.6, within(1e-12));
    }

    private static Judgement pair(Answer verdict, Answer swapped) {
        return new Judgement("i", OUTPUT_1, List.of(verdict), swapped);
    }
}
