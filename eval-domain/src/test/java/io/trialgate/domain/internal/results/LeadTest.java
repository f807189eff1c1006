package io.trialgate.domain.internal.results;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.internal.results.Leaders.Safety;
import io.trialgate.domain.results.Passes;
import io.trialgate.domain.results.Standing.Place;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeadTest {
    private static final Passes PASSED = new Passes(1, 0, 0, false);
    private static final Passes FAILED = new Passes(0, 1, 0, false);
    private static final Passes UNRESOLVED = new Passes(0, 0, 1, false);
    private static final int VARIANTS = 6;

    @Test
    void aClearLeadIsShownSoon() {
        assertThat(isShown(20, PASSED, FAILED, 20)).isTrue();
        assertThat(isShown(5, PASSED, FAILED, 5)).isFalse();
    }

    @Test
    void unresolvedTrialsCountAgainstIt() {
        assertThat(isShown(100, PASSED, UNRESOLVED, 100)).isFalse();
        assertThat(isShown(100, UNRESOLVED, FAILED, 100)).isFalse();
    }

    @Test
    void copiesOfAFewCasesShowNone() {
        assertThat(isShown(100, PASSED, FAILED, 3)).isFalse();
    }

    @Test
    void winningOneCaseMoreIsNoLead() {
        Lead lead = new Lead(100, 0.01);
        IntStream.range(0, 100).forEach(i -> lead.add(PASSED, i == 0 ? FAILED : PASSED, true));
        assertThat(lead.isShown()).isFalse();
    }

    /** A comparison is wrong if the race or the final ranking rules out any of the six. */
    @ParameterizedTest
    @Tag("simulation")
    @CsvSource({"100, 0.5, 1", "500, 0.5, 1", "500, 0.9, 1", "300, 0.5, 9"})
    void ofSixEqualVariantsOneIsRarelyDropped(int cases, double rate, int largestCluster) {
        Random random = new Random(21);
        double[] rates = new double[VARIANTS];
        Arrays.fill(rates, rate);
        int early = 0;
        int inAll = 0;
        for (int repeat = 0; repeat < 500; repeat++) {
            List<Leaders.Row> rows = draw(random, cases, rates, largestCluster);
            Leaders leaders = new Leaders(rows, Collections.nCopies(VARIANTS, Safety.SAFE));
            boolean dropped = casesRun(rows) < cases * VARIANTS;
            early += dropped ? 1 : 0;
            inAll += dropped || IntStream.range(0, VARIANTS).anyMatch(each -> leaders.placeOf(each) == Place.BEHIND)
                    ? 1
                    : 0;
        }
        assertThat(early).isLessThanOrEqualTo(5);
        assertThat(inAll).isLessThanOrEqualTo(25);
    }

    @ParameterizedTest
    @Tag("simulation")
    @CsvSource({
        "200, 90 88 86 84 82 80, 0.005",
        "1000, 90 88 86 84 82 80, 0.14",
        "200, 90 85 80 70 60 50, 0.26",
        "1000, 90 85 80 70 60 50, 0.53",
        "200, 90 60 60 60 60 60, 0.45",
        "1000, 90 60 60 60 60 60, 0.75"
    })
    void worseVariantsAreDroppedEarly(int cases, String percents, double leastSaved) {
        Random random = new Random(21);
        double[] rates = Stream.of(percents.split(" "))
                .mapToDouble(percent -> Double.parseDouble(percent) / 100)
                .toArray();
        double saved = 1
                - IntStream.range(0, 100)
                                .map(repeat -> casesRun(draw(random, cases, rates, 1)))
                                .sum()
                        / (100.0 * cases * VARIANTS);
        assertThat(saved).isGreaterThanOrEqualTo(leastSaved);
    }

    private static boolean isShown(int cases, Passes leader, Passes other, int clusters) {
        Lead lead = new Lead(1000, 0.01);
        IntStream.range(0, cases).forEach(i -> lead.add(leader, other, i < clusters));
        return lead.isShown();
    }

    /** Cases in a random order. A variant passes or fails a whole cluster. */
    private static List<Leaders.Row> draw(Random random, int cases, double[] rates, int largestCluster) {
        List<Leaders.Row> rows = new ArrayList<>();
        for (int cluster = 0; rows.size() < cases; cluster++) {
            List<Passes> results = Arrays.stream(rates)
                    .mapToObj(rate -> random.nextDouble() < rate ? PASSED : FAILED)
                    .toList();
            int size = Math.min(1 + cluster % largestCluster, cases - rows.size());
            rows.addAll(Collections.nCopies(size, new Leaders.Row(results, size == 1 ? Clusters.ALONE : cluster)));
        }
        Collections.shuffle(rows, random);
        return rows;
    }

    /** How many cases all variants run together, if each stops once a rival that is still running leads it. */
    private static int casesRun(List<Leaders.Row> rows) {
        Lead[][] leads = new Lead[VARIANTS][VARIANTS];
        for (Lead[] over : leads) {
            Arrays.setAll(over, unused -> new Lead(rows.size(), Race.RISK / (VARIANTS * (VARIANTS - 1))));
        }
        List<Integer> running =
                new ArrayList<>(IntStream.range(0, VARIANTS).boxed().toList());
        Set<Integer> clusters = new HashSet<>();
        int run = 0;
        for (Leaders.Row row : rows) {
            boolean first = row.cluster() == Clusters.ALONE || clusters.add(row.cluster());
            for (int leader : running) {
                for (int other : running) {
                    leads[leader][other].add(
                            row.results().get(leader), row.results().get(other), first);
                }
            }
            run += running.size();
            running.removeIf(other -> Stream.of(leads).anyMatch(over -> over[other].isShown()));
        }
        return run;
    }
}
