package io.trialgate.domain.gate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Results;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.internal.results.Baseline;
import io.trialgate.domain.internal.results.CaseScore;
import io.trialgate.domain.internal.results.Clusters;
import io.trialgate.domain.internal.results.Pairing;
import io.trialgate.domain.internal.results.Tally;
import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.Sample;
import io.trialgate.domain.internal.statistics.SampleRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;

class GatePropertiesTest {
    @Property(seed = "1", tries = 25)
    void aggregationIsIndependentOfOrderAndPartition(@ForAll long seed) {
        Random random = new Random(seed);
        List<CaseResult> cases = new ArrayList<>();
        Baseline.Builder earlier = Baseline.builder().suite("s", "graders");
        for (int i = random.nextInt(150); i >= 0; i--) {
            cases.add(Results.random("c" + i, random));
            earlier.add("s", CaseScore.of(Results.random("c" + (i + 2), random)));
        }
        Baseline baseline = earlier.build();
        Gate gate = new Gate(
                List.of(
                        Rule.score().atLeast(0.5).tag("t0").grader("style"),
                        Rule.require("c0"),
                        Rule.score().maxDrop(0.1).confidence(0.9),
                        Rule.metric("error_rate").atMost(0),
                        Rule.metric("unstable_rate").atMost(0)),
                List.of(new SuitePlan("s", SuiteKind.REGRESSION, "graders", SuitePlan.Extent.WHOLE)));
        Outcome inOrder = decide(gate, baseline, cases, 1, random);
        assertThat(inOrder.suites().get(0).figures().cases()).isEqualTo(cases.size());
        Collections.shuffle(cases, random);
        assertThat(decide(gate, baseline, cases, 2 + random.nextInt(6), random)).isEqualTo(inOrder);
    }

    @Property(seed = "2", tries = 400)
    void resolvingATrialNeverReversesADecision(@ForAll long seed) {
        Random random = new Random(seed);
        Rule.Step metric = Rule.metric(List.of("pass_rate", "pass@2", "pass^2", "score", "unstable_rate")
                .get(random.nextInt(5)));
        double amount = random.nextInt(21) / 20.0;
        MetricRule plain = List.of(
                        metric.atLeast(amount),
                        metric.atMost(amount),
                        metric.maxDrop(amount / 4),
                        metric.maxRise(amount / 4))
                .get(random.nextInt(4));
        Rule rule = random.nextBoolean()
                ? plain
                : plain.confidence(List.of(0.501, 0.8, 0.95).get(random.nextInt(3)));
        int cases = 1 + random.nextInt(12);
        String before = spell(cases, random);
        String after = spell(cases, random);
        Set<Decision> decisions = EnumSet.noneOf(Decision.class);
        for (int step = 0; step < 4; step++) {
            decisions.add(
                    Run.of(rule).before("s", before).suite("s", after).reason().decision());
            before = resolveSome(before, random);
            after = resolveSome(after, random);
        }
        assertThat(decisions.containsAll(List.of(Decision.PASS, Decision.FAIL))).isFalse();
    }

    @Property(seed = "3", tries = 6)
    @Tag("simulation")
    void aCandidateAtTheMarginRarelyPasses(@ForAll long seed) {
        Random random = new Random(seed);
        int cases = 20 + random.nextInt(60);
        double discord = random.nextDouble() * 0.2;
        int runs = 400;
        int plainPasses = 0;
        int pairedPasses = 0;
        for (int run = 0; run < runs; run++) {
            Sample rates = Sample.EMPTY;
            Sample differences = Sample.EMPTY;
            for (int i = 0; i < cases; i++) {
                double draw = random.nextDouble();
                rates = rates.plus(
                        Fraction.of(random.doubles(3).filter(each -> each < 0.8).count(), 3), 1);
                differences =
                        differences.plus(Fraction.of(draw < discord ? 1 : draw < 2 * discord + 0.1 ? -1 : 0, 1), 1);
            }
            plainPasses += passes(Rule.passRate().atLeast(0.8), new SampleRange(rates, rates, false));
            pairedPasses += passes(Rule.passRate().maxDrop(0.1), new SampleRange(differences, differences, true));
        }
        assertThat(Math.max(plainPasses, pairedPasses)).isLessThanOrEqualTo(runs / 10);
        assertThat(pairedPasses).isPositive();
    }

    private static int passes(MetricRule rule, SampleRange bracket) {
        MetricRule confident = rule.confidence(0.9);
        return FigureRange.of(confident, bracket).decide(confident) == Decision.PASS ? 1 : 0;
    }

    private static Outcome decide(Gate gate, Baseline baseline, List<CaseResult> cases, int parts, Random random) {
        List<Tally> tallies = Stream.generate(gate::tally).limit(parts).toList();
        Pairing pairing = gate.pairing(baseline);
        for (CaseResult result : cases) {
            tallies.get(random.nextInt(parts)).add("s", result, Clusters.ALONE);
            pairing.add("s", CaseScore.of(result), Clusters.ALONE);
        }
        tallies.subList(1, parts).forEach(tallies.get(0)::merge);
        return gate.decide(tallies.get(0), pairing);
    }

    private static String spell(int cases, Random random) {
        String letters = List.of("pppppppn", "ffffpe", "ppftg").get(random.nextInt(3));
        return IntStream.range(0, 3 * cases)
                .mapToObj(i -> letters.charAt(random.nextInt(letters.length())) + (i % 3 == 2 ? " " : ""))
                .collect(joining());
    }

    private static String resolveSome(String spelling, Random random) {
        return Pattern.compile("[neg]")
                .matcher(spelling)
                .replaceAll(open -> List.of("p", "f", open.group()).get(random.nextInt(3)));
    }
}
