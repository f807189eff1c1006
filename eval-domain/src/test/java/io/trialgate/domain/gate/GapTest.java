package io.trialgate.domain.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.trialgate.domain.Results;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.SuitePlan.Extent;
import io.trialgate.domain.results.Estimate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class GapTest {
    private static Estimate gap(String holdout, String development) {
        return Run.of()
                .suite("dev", development)
                .suite("safety", SuiteKind.CRITICAL, Extent.WHOLE, Results.cases("p p p"))
                .suite("held", SuiteKind.HOLDOUT, Extent.WHOLE, Results.cases(holdout))
                .outcome()
                .holdouts()
                .get(0)
                .gap();
    }

    @Test
    void joinsTheBoundsOfBothSides() {
        // Clopper and Pearson's interval is 0.187 to 0.813 for 5 of 10, and 0.692 to 1 for 10 of 10.
        Estimate gap = gap("p f ".repeat(5), "p ".repeat(10));

        assertThat(gap.value()).isEqualTo(-0.5);
        assertThat(gap.low()).isCloseTo(-0.813, within(0.001));
        assertThat(gap.high()).isCloseTo(-0.5 + Math.hypot(0.313, 0.308), within(0.001));
    }

    @Test
    void holdsWhateverBecomesOfUnresolvedTrials() {
        Estimate open = gap("p p f e e", "p p p n f");

        assertThat(open.low()).isEqualTo(gap("p p f f f", "p p p p f").low());
        assertThat(open.high()).isEqualTo(gap("p p f p p", "p p p f f").high());
    }

    @Test
    void needsADevelopmentSuite() {
        assertThat(Run.of()
                        .suite("held", SuiteKind.HOLDOUT, Extent.WHOLE, Results.cases("p"))
                        .outcome()
                        .holdouts())
                .containsExactly(new HoldoutResult("held", 0, List.of(), null));
    }

    @Test
    @Tag("simulation")
    void coversTheTrueGap() {
        Random random = new Random(8);
        double[][] settings = {
            {10, 0.5, 10, 0.5, 1}, {15, 0.7, 60, 0.95, 1}, {40, 0.98, 8, 0.3, 1}, {60, 0.6, 60, 0.8, 3}
        };
        for (double[] each : settings) {
            int covered = 0;
            for (int i = 0; i < 400; i++) {
                Estimate gap = gap(
                        draw(random, each[0], each[1], (int) each[4]), draw(random, each[2], each[3], (int) each[4]));
                covered += gap.low() <= each[1] - each[3] && each[1] - each[3] <= gap.high() ? 1 : 0;
            }
            assertThat(covered).as(Arrays.toString(each)).isGreaterThanOrEqualTo(380);
        }
    }

    /** Cases differ in how hard they are, so the trials of one are alike. */
    private static String draw(Random random, double cases, double rate, int trials) {
        StringBuilder spelling = new StringBuilder();
        for (int i = 0; i < cases; i++) {
            double chance = rate + (random.nextBoolean() ? 1 : -1) * Math.min(rate, 1 - rate);
            random.doubles(trials).forEach(lot -> spelling.append(lot < chance ? 'p' : 'f'));
            spelling.append(' ');
        }
        return spelling.toString();
    }
}
