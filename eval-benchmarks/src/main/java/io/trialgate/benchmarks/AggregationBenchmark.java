package io.trialgate.benchmarks;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.Gate;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.internal.results.Clusters;
import io.trialgate.domain.internal.results.Tally;
import io.trialgate.domain.value.Fingerprint;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Folding cases with five graders and a tag each into a tally, and deciding on it. */
public class AggregationBenchmark extends BenchmarkDefaults {
    private static final int CASES = 1000;

    @Param({"1", "4"})
    public int trials;

    /** Whether each trial has a latency, tokens and a cost, and one of its graders is a judge that costs too. */
    @Param({"false", "true"})
    public boolean priced;

    private final Gate gate = new Gate(
            List.of(Rule.passRate().atLeast(0.8).confidence(0.95)),
            List.of(new SuitePlan("suite", SuiteKind.REGRESSION, "graders", SuitePlan.Extent.WHOLE)));
    private final Tally growing = gate.tally();
    private final Tally full = gate.tally();
    private List<CaseResult> cases = List.of();

    @Setup
    public void makeCases() {
        Random random = new Random(1);
        cases = IntStream.range(0, CASES)
                .mapToObj(i -> new CaseResult(
                        new CaseLabel("case-" + i, new Fingerprint(i, i), List.of("tag-" + i % 5), false, false),
                        IntStream.rangeClosed(1, trials)
                                .mapToObj(number -> trial(number, random))
                                .toList()))
                .toList();
        cases.forEach(each -> full.add("suite", each, Clusters.ALONE));
    }

    /** Measures the time to add one case. */
    @Benchmark
    @OperationsPerInvocation(CASES)
    public Tally add() {
        for (int i = 0; i < CASES; i++) {
            growing.add("suite", cases.get(i), Clusters.ALONE);
        }
        return growing;
    }

    @Benchmark
    public Outcome decide() {
        return gate.decide(full, null);
    }

    private Trial trial(int number, Random random) {
        List<NamedGrade> grades = IntStream.range(0, 5)
                .mapToObj(i -> {
                    Grade grade = random.nextInt(50) == 0 ? Grade.fail("no") : Grade.pass();
                    return new NamedGrade(
                            "grader-" + i, true, priced && i == 0 ? grade.withSpend(spend(random)) : grade);
                })
                .toList();
        Effort effort =
                priced ? new Effort(random.nextInt(5000), 0, false, spend(random), spend(random)) : Effort.UNKNOWN;
        return new Trial(number, Status.of(grades, List.of()), grades, List.of(), effort);
    }

    private static Spend spend(Random random) {
        int tokens = 1 + random.nextInt(4000);
        return Spend.of(tokens, BigDecimal.valueOf(75L * tokens, 9));
    }
}
