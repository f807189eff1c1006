package io.trialgate.domain.gate;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Quick runs against whole ones, on random gates and suites. {@code -Drepeats=N} sets how many. */
@Tag("simulation")
class QuickAgreementTest {
    private static final int REPEATS = Integer.getInteger("repeats", 100);

    @Test
    void theyAgreeWhateverHasHappenedToTheCasesSinceTheBaseline() {
        List<String> differences = new ArrayList<>();
        int early = 0;
        for (int seed = 0; seed < REPEATS; seed++) {
            Random random = new Random(31L * seed);
            Run run = randomRun(random);
            Outcome quick = run.quick(seed, 1 + random.nextInt(8));
            early += quick.isEarly() ? 1 : 0;
            if (quick.decision() != run.decision()) {
                differences.add(seed + ": " + quick.decision() + " for " + run.decision());
            }
        }
        System.out.println(early + " of " + REPEATS + " stopped early, and these differ: " + differences);

        assertThat(early).isGreaterThan(REPEATS / 2);
        assertThat(differences).hasSizeLessThanOrEqualTo(REPEATS / 100);
    }

    private static Run randomRun(Random random) {
        List<CaseResult> before = new ArrayList<>();
        List<CaseResult> elsewhere = new ArrayList<>();
        List<CaseResult> after = new ArrayList<>();
        double rateBefore = Math.sqrt(random.nextDouble());
        double rateAfter = Math.sqrt(random.nextDouble());
        int clusters = 5 + random.nextInt(300);
        for (int i = 5 + random.nextInt(150); i > 0; i--) {
            CaseResult was = randomCase("c" + i, rateBefore, random);
            CaseResult now = randomCase("c" + i, rateAfter, random);
            switch (random.nextInt(40)) {
                case 0 -> now = Results.reworded(now);
                case 1 -> now = null;
                case 2, 3 -> was = null;
                case 4, 5 -> now = Results.critical("c" + i, "pp");
                default -> now = Results.inCluster("k" + random.nextInt(clusters), now);
            }
            if (was != null) {
                (random.nextInt(10) == 0 ? elsewhere : before).add(was);
            }
            if (now != null) {
                after.add(now);
            }
        }
        Rule[] rules = IntStream.rangeClosed(0, random.nextInt(2))
                .mapToObj(i -> randomRule(random, i > 0))
                .toArray(Rule[]::new);
        return Run.of(rules).suite("s", after).before("s", "graders", before).before("old", "graders", elsewhere);
    }

    private static CaseResult randomCase(String id, double rate, Random random) {
        String first = random.nextDouble() < rate ? "p" : "f";
        String second = random.nextInt(5) > 0 ? first : String.valueOf("ppffte".charAt(random.nextInt(6)));
        return Results.result(id, first + second, "t" + random.nextInt(2));
    }

    private static MetricRule randomRule(Random random, boolean onAPart) {
        Rule.Step metric = List.of(Rule.passRate(), Rule.score(), Rule.passAt(2), Rule.passAll(2))
                .get(random.nextInt(4))
                .suite("s");
        double limit = random.nextInt(21) / 20.0;
        MetricRule rule = random.nextBoolean() ? metric.atLeast(limit) : metric.maxDrop(limit * limit);
        rule = random.nextInt(3) == 0 ? rule.confidence(0.9) : rule;
        return !onAPart ? rule : random.nextBoolean() ? rule.tag("t0") : rule.grader("g");
    }
}
