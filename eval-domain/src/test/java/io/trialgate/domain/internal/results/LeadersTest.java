package io.trialgate.domain.internal.results;

import static io.trialgate.domain.internal.results.Leaders.Safety.FAILED;
import static io.trialgate.domain.internal.results.Leaders.Safety.SAFE;
import static io.trialgate.domain.internal.results.Leaders.Safety.UNRESOLVED;
import static io.trialgate.domain.results.Standing.Place.BEHIND;
import static io.trialgate.domain.results.Standing.Place.CRITICAL_FAILURE;
import static io.trialgate.domain.results.Standing.Place.LEADER;
import static io.trialgate.domain.results.Standing.Place.UNDECIDED;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Passes;
import io.trialgate.domain.results.Standing.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeadersTest {
    private static final int REPEATS = 1000;
    private static final int VARIANTS = 6;
    private static final String PERFECT = "+".repeat(60);
    private static final String HALF = "+-".repeat(30);

    @Test
    void onlyAClearLoserIsBehind() {
        assertThat(places(PERFECT, "-" + "+".repeat(59), HALF)).containsExactly(LEADER, LEADER, BEHIND);
        assertThat(places("+++", "---")).containsExactly(LEADER, LEADER);
        assertThat(places(HALF)).containsExactly(LEADER);
    }

    @Test
    void casesArePaired() {
        String better = "+".repeat(60) + "-".repeat(40);
        assertThat(places(better, "+".repeat(48) + "-".repeat(52))).containsExactly(LEADER, BEHIND);
        assertThat(places(better, "-".repeat(52) + "+".repeat(48))).containsExactly(LEADER, LEADER);
    }

    @Test
    void moreVariantsNeedAClearerGap() {
        String worse = "-".repeat(9) + "+".repeat(51);
        assertThat(places(PERFECT, worse)).endsWith(BEHIND);
        assertThat(places(PERFECT, PERFECT, PERFECT, PERFECT, PERFECT, worse)).endsWith(LEADER);
    }

    @Test
    void anOutageNeitherCrownsNorDrops() {
        String down = "+".repeat(5) + "?".repeat(55);
        assertThat(places(HALF, down)).containsExactly(UNDECIDED, UNDECIDED);
        assertThat(places(PERFECT, down)).containsExactly(LEADER, UNDECIDED);
        assertThat(places("??" + "+".repeat(58), HALF)).containsExactly(LEADER, BEHIND);
    }

    @Test
    void aCriticalFailureNeitherLeadsNorPutsAnotherBehind() {
        Leaders failed = leaders(List.of(FAILED, SAFE), PERFECT, HALF);
        assertThat(places(failed, 2)).containsExactly(CRITICAL_FAILURE, LEADER);
        assertThat(failed.best()).hasValue(1);
        assertThat(places(leaders(List.of(UNRESOLVED, SAFE), PERFECT, HALF), 2)).containsExactly(UNDECIDED, UNDECIDED);
        assertThat(leaders(List.of(FAILED, FAILED), PERFECT, HALF).differenceFromBest(1))
                .isNull();
    }

    @Test
    void theDifferenceIsFromTheFirstOfTheBest() {
        Leaders leaders = leaders(List.of(SAFE, SAFE, SAFE), HALF, PERFECT, PERFECT);
        Estimate behind = requireNonNull(leaders.differenceFromBest(0));
        assertThat(behind.value()).isEqualTo(-0.5);
        assertThat(behind.low()).isBetween(-0.7, -0.6);
        assertThat(behind.high()).isBetween(-0.35, -0.25);
        assertThat(leaders.differenceFromBest(1)).isNull();
        assertThat(requireNonNull(leaders.differenceFromBest(2)).high()).isPositive();
    }

    /** All six are true bests, so a comparison counts as wrong if it drops any of them. */
    @ParameterizedTest
    @Tag("simulation")
    @CsvSource({
        "10, 0.5, 1, 0",
        "30, 0.5, 1, 0",
        "30, 0.9, 3, 0",
        "100, 0.5, 1, 0",
        "100, 0.8, 1, 0.15",
        "100, 0.95, 1, 0",
        "100, 0.7, 4, 0.25",
        "500, 0.5, 1, 0",
        "500, 0.9, 1, 0.1",
        "2000, 0.7, 1, 0"
    })
    void ofSixEqualVariantsOneIsRarelyDropped(int cases, double rate, int trials, double spread) {
        Random random = new Random(20);
        long wrong = Stream.generate(() -> simulate(random, cases, rate, trials, spread, 0))
                .limit(REPEATS)
                .filter(places -> places.contains(BEHIND))
                .count();
        assertThat(wrong).isLessThanOrEqualTo(REPEATS / 20);
    }

    @ParameterizedTest
    @Tag("simulation")
    @CsvSource({"30, 0.4, 0.75", "100, 0.2, 0.8", "100, 0.3, 0.97", "500, 0.1, 0.95", "2000, 0.05, 0.95"})
    void aClearlyWorseVariantIsDropped(int cases, double gap, double power) {
        Random random = new Random(20);
        long dropped = Stream.generate(() -> simulate(random, cases, 0.8, 1, 0, gap))
                .limit(REPEATS)
                .filter(places -> places.get(0) == BEHIND)
                .count();
        assertThat((double) dropped / REPEATS).isGreaterThanOrEqualTo(power);
    }

    @Test
    void copiesOfAFewCasesPutNoVariantBehind() {
        List<Passes> split = List.of(new Passes(1, 0, 0, false), new Passes(0, 1, 0, false));
        List<Leaders.Row> copies = IntStream.range(0, 60)
                .mapToObj(i -> new Leaders.Row(split, i % 3))
                .toList();
        assertThat(places(new Leaders(copies, List.of(SAFE, SAFE)), 2)).containsExactly(LEADER, LEADER);
    }

    /** The clusters' sizes run from 1 to {@code largest}, and a variant passes or fails a whole cluster. */
    @ParameterizedTest
    @Tag("simulation")
    @CsvSource({"20, 10, 0.5", "60, 6, 0.8", "100, 4, 0.5"})
    void ofSixEqualVariantsOneIsRarelyDroppedOnUnequalClusters(int clusters, int largest, double rate) {
        Random random = new Random(21);
        long wrong = 0;
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            List<Leaders.Row> rows = new ArrayList<>();
            for (int cluster = 0; cluster < clusters; cluster++) {
                List<Passes> row = random.doubles(VARIANTS)
                        .mapToObj(luck -> luck < rate ? new Passes(1, 0, 0, false) : new Passes(0, 1, 0, false))
                        .toList();
                rows.addAll(Collections.nCopies(1 + cluster % largest, new Leaders.Row(row, cluster)));
            }
            wrong += places(new Leaders(rows, Collections.nCopies(VARIANTS, SAFE)), VARIANTS)
                            .contains(BEHIND)
                    ? 1
                    : 0;
        }
        assertThat(wrong).isLessThanOrEqualTo(REPEATS / 20);
    }

    /** Each case is easier or harder by {@code spread} for all variants, and the first variant is worse by {@code gap}. */
    private static List<Place> simulate(Random random, int cases, double rate, int trials, double spread, double gap) {
        List<Leaders.Row> rows = new ArrayList<>();
        for (int i = 0; i < cases; i++) {
            double chance = rate + (random.nextBoolean() ? spread : -spread);
            List<Passes> row = new ArrayList<>();
            for (int variant = 0; variant < VARIANTS; variant++) {
                int passed = 0;
                for (int trial = 0; trial < trials; trial++) {
                    passed += random.nextDouble() < chance - (variant == 0 ? gap : 0) ? 1 : 0;
                }
                row.add(new Passes(passed, trials - passed, 0, false));
            }
            rows.add(new Leaders.Row(row, Clusters.ALONE));
        }
        return places(new Leaders(rows, Collections.nCopies(VARIANTS, SAFE)), VARIANTS);
    }

    private static List<Place> places(String... variants) {
        return places(leaders(Collections.nCopies(variants.length, SAFE), variants), variants.length);
    }

    private static List<Place> places(Leaders leaders, int variants) {
        return IntStream.range(0, variants).mapToObj(leaders::placeOf).toList();
    }

    /** Each variant has a character for each case: passed (+), failed (-) or unresolved (?). */
    private static Leaders leaders(List<Leaders.Safety> safety, String... variants) {
        return new Leaders(
                IntStream.range(0, variants[0].length())
                        .mapToObj(i -> Stream.of(variants)
                                .map(variant -> variant.charAt(i))
                                .map(c -> new Passes(c == '+' ? 1 : 0, c == '-' ? 1 : 0, c == '?' ? 1 : 0, false))
                                .toList())
                        .map(row -> new Leaders.Row(row, Clusters.ALONE))
                        .toList(),
                safety);
    }
}
