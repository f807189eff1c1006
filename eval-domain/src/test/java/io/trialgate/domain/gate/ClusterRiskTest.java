package io.trialgate.domain.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Results;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * How often a rule with 95% confidence passes a target whose true figure is at its threshold. The cases of a cluster pass or
 * fail together, and 10x3 stands for ten clusters of three cases. {@code -Drepeats=N} sets how many suites are made up.
 */
@Tag("simulation")
class ClusterRiskTest {
    private static final int REPEATS = Integer.getInteger("repeats", 100);
    private static final int MAX_BY_CHANCE =
            BinomialDistribution.of(REPEATS, 0.05).inverseCumulativeProbability(0.999);

    private final SplittableRandom random = new SplittableRandom(21);

    @ParameterizedTest
    @CsvSource({
        "100x1, 0.8, 0.8",
        "98x1 1x2, 0.8, 0.8",
        "60x1 10x4 3x12, 0.5, 0.5",
        "60x1 10x4 3x12, 0.8, 0.8",
        "80x1 1x40, 0.6, 0.6",
        "30x2 20x5, 0.9, 0.9",
        "100x1 5x10, 0.95, 0.5"
    })
    void ofAMinimum(String clusters, double rateOfSingles, double rateOfOthers) {
        List<Integer> sizes = sizes(clusters);
        double truth = sizes.stream()
                        .mapToDouble(size -> size * (size == 1 ? rateOfSingles : rateOfOthers))
                        .sum()
                / sizes.stream().mapToInt(size -> size).sum();
        MetricRule rule = Rule.passRate().atLeast(truth).confidence(0.95);

        assertFewPass(clusters + " at " + truth, () -> {
            List<CaseResult> cases = new ArrayList<>();
            sizes.forEach(size -> add(cases, size, random.nextDouble() < (size == 1 ? rateOfSingles : rateOfOthers)));
            return Run.of(rule).suite("s", cases);
        });
    }

    @ParameterizedTest
    @CsvSource({
        "100x1, 0.05, 0",
        "100x1, 0.2, 0.1",
        "60x1 10x4 3x12, 0.25, 0",
        "60x1 10x4 3x12, 0.4, 0.3",
        "80x1 1x40, 0.45, 0.05",
        "30x2 20x5, 0.15, 0.05"
    })
    void ofADrop(String clusters, double regress, double improve) {
        MetricRule rule = Rule.passRate().maxDrop(regress - improve).confidence(0.95);

        assertFewPass(clusters + " dropping " + (regress - improve), () -> {
            List<CaseResult> before = new ArrayList<>();
            List<CaseResult> after = new ArrayList<>();
            for (int size : sizes(clusters)) {
                double chance = random.nextDouble();
                add(before, size, chance < 1 - improve);
                add(after, size, chance >= regress);
            }
            return Run.of(rule).suite("s", after).before("s", "graders", before);
        });
    }

    private static void assertFewPass(String name, Supplier<Run> runs) {
        long passes = IntStream.range(0, REPEATS)
                .filter(i -> runs.get().decision() == Decision.PASS)
                .count();
        System.out.println(name + ": " + passes + " of " + REPEATS + " passed");
        assertThat(passes).isLessThanOrEqualTo(MAX_BY_CHANCE);
    }

    private static void add(List<CaseResult> cases, int size, boolean pass) {
        String cluster = "k" + cases.size();
        for (int i = 0; i < size; i++) {
            cases.add(Results.inCluster(cluster, Results.result("c" + cases.size(), pass ? "p" : "f")));
        }
    }

    private static List<Integer> sizes(String clusters) {
        List<Integer> sizes = new ArrayList<>();
        for (String alike : Splitter.on(' ').split(clusters)) {
            List<String> parts = Splitter.on('x').splitToList(alike);
            sizes.addAll(Collections.nCopies(Integer.parseInt(parts.get(0)), Integer.parseInt(parts.get(1))));
        }
        return sizes;
    }
}
