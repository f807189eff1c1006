package io.trialgate.domain.agreement;

import static io.trialgate.domain.agreement.ScorecardTest.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.trialgate.domain.results.Estimate;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded simulations of a judge whose error rates are known. */
class CoverageTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 500);

    private final Random random = new Random(7);

    @ParameterizedTest
    @CsvSource({
        "0.7, 0.95, 0.6, 200, 500, 0",
        "0.9, 0.8, 0.9, 100, 500, 0",
        "0.3, 0.9, 0.75, 60, 200, 0",
        "0.6, 0.97, 0.7, 400, 2000, 0",
        "0.7, 0.95, 0.6, 200, 500, 0.02"
    })
    @Tag("simulation")
    void theCorrectedIntervalCoversWhereThePlainOneDoesNot(
            double truth, double sensitivity, double specificity, int labels, int cases, double lost) {
        int corrected = 0;
        int plain = 0;
        int given = 0;
        double width = 0;
        for (int round = 0; round < ROUNDS; round++) {
            long unresolved = hits(cases, lost);
            long passed = hits(cases - unresolved, truth * sensitivity + (1 - truth) * (1 - specificity));
            Share judged = new Share(passed, cases - passed - unresolved, unresolved);
            Estimate rate = Correction.of(
                            judged.bracket(),
                            0,
                            calibration(labels / 2, labels / 2, sensitivity, specificity)
                                    .confusion())
                    .rate();
            if (rate != null) {
                given++;
                corrected += covers(rate, truth);
                plain += covers(judged.measure(0.975).orElseThrow(), truth);
                width += rate.high() - rate.low();
            }
        }
        System.out.printf(
                Locale.ROOT,
                "rate %s, %s labels: corrected %.3f, plain %.3f, width %.2f, refused %d%n",
                truth,
                labels,
                (double) corrected / given,
                (double) plain / given,
                width / given,
                ROUNDS - given);
        assertThat(given).isGreaterThan(ROUNDS * 9 / 10);
        assertThat((double) corrected / given).isBetween(0.94, lost == 0 ? 0.995 : 1);
        assertThat((double) plain / given).isLessThan(0.2);
    }

    @ParameterizedTest
    @CsvSource({"0.5, 0.9, 0.8, 30", "0.85, 0.95, 0.6, 60", "0.7, 0.9, 0.85, 300", "0.5, 0.98, 0.98, 40"})
    @Tag("simulation")
    void theIntervalsOfTheFiguresCover(double share, double sensitivity, double specificity, int labels) {
        Map<Figure, Estimate> truth = table(
                        Math.round(1e6 * share * sensitivity),
                        Math.round(1e6 * share * (1 - sensitivity)),
                        Math.round(1e6 * (1 - share) * (1 - specificity)),
                        Math.round(1e6 * (1 - share) * specificity))
                .figures();
        Map<Figure, Integer> covered = new EnumMap<>(Figure.class);
        for (int round = 0; round < ROUNDS; round++) {
            long passes = hits(labels, share);
            calibration(passes, labels - passes, sensitivity, specificity)
                    .figures()
                    .forEach((figure, estimate) -> covered.merge(
                            figure, covers(estimate, truth.get(figure).value()), Integer::sum));
        }
        System.out.println(labels + " labels, of " + ROUNDS + ": " + covered);
        assertThat(covered.values()).hasSize(6).allMatch(count -> count >= 0.93 * ROUNDS);
    }

    @Test
    void aJudgeNearChanceOrBarelyMeasuredIsRefused() {
        for (Scorecard weak : List.of(
                table(550, 450, 450, 550),
                table(9, 0, 1, 0),
                table(2, 0, 0, 2),
                table(50, 0, 0, 0),
                table(5, 45, 45, 5))) {
            assertThat(Correction.of(new Share(70, 30, 0).bracket(), 0, weak.confusion())
                            .rate())
                    .isNull();
        }
    }

    @Test
    void trialsThatTheJudgeNeverSawAreNotCorrected() {
        Confusion judge = table(900, 100, 200, 800).confusion();
        // Of 1,000 trials that it sees, 600 deserve to pass, and it passes 540 + 80.
        assertThat(Correction.of(new Share(620, 380, 0).bracket(), 0, judge)
                        .rate()
                        .value())
                .isCloseTo(0.6, within(1e-9));
        assertThat(Correction.of(new Share(620, 1380, 0).bracket(), 0.5, judge)
                        .rate()
                        .value())
                .isCloseTo(0.3, within(1e-9));
        Estimate open =
                Correction.of(new Share(620, 380, 1000).bracket(), 0, judge).rate();
        assertThat(open.value()).isCloseTo(0.3, within(1e-9));
        assertThat(open.high()).isGreaterThan(0.8);
    }

    private Scorecard calibration(long passes, long fails, double sensitivity, double specificity) {
        long found = hits(passes, sensitivity);
        long caught = hits(fails, specificity);
        return table(found, passes - found, fails - caught, caught);
    }

    private long hits(long tries, double chance) {
        return random.doubles(tries).filter(draw -> draw < chance).count();
    }

    private static int covers(Estimate estimate, double truth) {
        return estimate.low() <= truth && truth <= estimate.high() ? 1 : 0;
    }
}
