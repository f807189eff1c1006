package io.trialgate.domain.internal.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Gate;
import io.trialgate.domain.gate.MetricRule;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.internal.results.Clusters;
import io.trialgate.domain.internal.results.Tally;
import io.trialgate.domain.value.Fingerprint;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A team runs a build that just misses its rule up to 20 times, and tries to promote each run that passes. */
class RerunTest {
    private static final int TEAMS = 1000;
    private static final List<SuitePlan> SUITE =
            List.of(new SuitePlan("s", SuiteKind.REGRESSION, "g", SuitePlan.Extent.WHOLE));
    private static final Trial PASSED = trial(Grade.pass());
    private static final Trial FAILED = trial(Grade.fail("wrong"));

    @Tag("simulation")
    @ParameterizedTest
    @CsvSource({"29,0.88,0.95", "50,0.88,0.95", "50,0.88,", "100,0.86,"})
    void rerunningAtMostDoublesTheChanceOfAPromotion(int cases, double passRate, Double confidence) {
        MetricRule ninety = Rule.passRate().atLeast(0.9);
        Gate gate = new Gate(List.of(confidence == null ? ninety : ninety.confidence(confidence)), SUITE);
        Random random = new Random(cases);
        int runs = 0;
        int passes = 0;
        int promotions = 0;
        for (int team = 0; team < TEAMS; team++) {
            List<List<Trial>> history = new ArrayList<>();
            boolean promoted = false;
            while (!promoted && history.size() < 20) {
                List<Trial> run = Stream.generate(() -> random.nextDouble() < passRate ? PASSED : FAILED)
                        .limit(cases)
                        .toList();
                history.add(run);
                runs++;
                Outcome outcome = decide(gate, List.of(run));
                if (outcome.decision() == Decision.PASS) {
                    passes++;
                    promoted = isPromoted(outcome, decide(gate.forPool(), history));
                }
            }
            promotions += promoted ? 1 : 0;
        }
        assertThat((double) promotions / TEAMS).isPositive().isLessThanOrEqualTo(2.0 * passes / runs);
    }

    @Test
    void thePoolLeavesOutRulesThatAreNotAboutEachTrial() {
        Gate gate = new Gate(
                List.of(
                        Rule.passRate().atLeast(0.5),
                        Rule.metric("cost").atMost(1),
                        Rule.metric("latency_p50").atMost(1),
                        Rule.require("c0"),
                        Rule.suites(SuiteKind.HOLDOUT)),
                SUITE);
        List<List<Trial>> runs = List.of(List.of(PASSED));
        assertThat(decide(gate, runs).reasons()).hasSize(5);
        assertThat(decide(gate.forPool(), runs).reasons()).hasSize(3);
    }

    private static boolean isPromoted(Outcome run, Outcome pool) {
        Candidate candidate = new Candidate(run, null, false, true, null, false, false, List.of(), List.of());
        return PromotionRule.obstacles(
                        new BuildRecord(
                                candidate, List.of(), pool.reasons(), List.of(), Production.NONE, Soundness.NO_DOUBT),
                        Set.of())
                .isEmpty();
    }

    private static Outcome decide(Gate gate, List<List<Trial>> runs) {
        Tally tally = gate.tally();
        for (int i = 0; i < runs.get(0).size(); i++) {
            int place = i;
            tally.add(
                    "s",
                    new CaseResult(
                            new CaseLabel("c" + i, new Fingerprint(0, i), List.of(), false, false),
                            runs.stream().map(run -> run.get(place)).toList()),
                    Clusters.ALONE);
        }
        return gate.decide(tally, null);
    }

    private static Trial trial(Grade grade) {
        return Trial.graded(1, List.of(new NamedGrade("g", true, grade)), List.of(), Effort.UNKNOWN);
    }
}
