package io.trialgate.domain.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Results;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Figures;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterTest {
    private static final MetricRule SURE = Rule.passRate().atLeast(0.95).confidence(0.95);

    /** A cluster for each word, with a case of one trial for each of its letters. */
    private static List<CaseResult> clusters(String spelling) {
        List<CaseResult> cases = new ArrayList<>();
        List<String> words = List.of(spelling.strip().split(" ", -1));
        for (int i = 0; i < words.size(); i++) {
            for (char letter : words.get(i).toCharArray()) {
                cases.add(Results.inCluster("k" + i, Results.result("c" + cases.size(), String.valueOf(letter))));
            }
        }
        return cases;
    }

    @Test
    void copiesOfThreeQuestionsProveNoMoreThanThreeQuestions() {
        Run copies = Run.of(SURE).suite("s", clusters(("p".repeat(20) + " ").repeat(3)));

        assertThat(Run.of(SURE).suite("s", "p ".repeat(60)).decision()).isEqualTo(Decision.PASS);
        assertThat(copies.reason().text())
                .isEqualTo(
                        "s: pass rate 100% is not shown to be at least 95% with 95% confidence (bounds 36.8 to 100%);"
                                + " it rests on 60 cases in 3 clusters, and about 59 clusters would settle it");
        assertThat(copies.remarks()).contains("its cases form 3 clusters, and intervals count those");
        assertThat(copies.flaws())
                .extracting(Gate.Flaw::message)
                .singleElement()
                .asString()
                .endsWith("no result could clear this with 60 cases in 3 clusters; about 59 are needed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pass_rate", "score"})
    void equalClustersHaveTheIntervalOfCasesWithAsManyTrials(String metric) {
        String spelling = "ppp ppf fff pfe ppp ppp pff";
        Estimate clustered = Run.of()
                .suite("s", clusters(spelling))
                .result()
                .figures()
                .metric(metric)
                .orElseThrow();
        Estimate repeated =
                Run.of().suite("s", spelling).result().figures().metric(metric).orElseThrow();

        assertThat(clustered.value()).isCloseTo(repeated.value(), within(1e-9));
        assertThat(clustered.low()).isCloseTo(repeated.low(), within(1e-9));
        assertThat(clustered.high()).isCloseTo(repeated.high(), within(1e-9));
    }

    @Test
    void theValueStaysTheMeanOverCases() {
        Figures figures = Run.of().suite("s", clusters("pppppppp f f")).result().figures();

        assertThat(figures.metric("pass_rate").orElseThrow().value()).isEqualTo(0.8);
        assertThat(List.of(figures.cases(), figures.clusters())).containsExactly(10L, 3L);
    }

    @Test
    void aComparisonCountsTheCandidatesClusters() {
        MetricRule noDrop = Rule.passRate().maxDrop(0.1).confidence(0.95);
        String passes = "p ".repeat(60);

        assertThat(Run.of(noDrop).suite("s", passes).before("s", passes).decision())
                .isEqualTo(Decision.PASS);
        for (String formerName : List.of("s", "renamed")) {
            assertThat(Run.of(noDrop)
                            .suite("s", clusters(("p".repeat(20) + " ").repeat(3)))
                            .before(formerName, passes)
                            .reason()
                            .text())
                    .contains("60 cases in 3 clusters");
        }
    }
}
