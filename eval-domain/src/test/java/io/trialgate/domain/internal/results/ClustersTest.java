package io.trialgate.domain.internal.results;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Results;
import io.trialgate.domain.internal.statistics.Moments;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class ClustersTest {
    @Test
    void aCaseHasRelativesOnceItsOwnSuiteHasASecondLikeIt() {
        CaseLabel label = Results.result("c", "p").label();
        Clusters clusters = new Clusters();
        clusters.count("a", Clusters.keyOf(label));
        clusters.count("b", Clusters.keyOf(label));

        clusters.count("a", Clusters.keyOf(label));
        assertThat(clusters.anyHaveRelatives()).isTrue();
        assertThat(clusters.numberOf("a", label)).isNotEqualTo(Clusters.ALONE);
        assertThat(clusters.numberOf("b", label)).isEqualTo(Clusters.ALONE);
    }

    @Test
    void aClusterThatIsSplitOverTwoBatchesIsOne() {
        CaseValues<String> first = new CaseValues<>(UnaryOperator.identity(), false);
        CaseValues<String> second = new CaseValues<>(UnaryOperator.identity(), false);
        first.add("passed", Moments.ONE, Moments.ONE, 7);
        second.add("failed", 0, 0, 7);
        first.merge(second);

        assertThat(first.clusters()).isEqualTo(1);
        assertThat(first.scores().lowest().mean().toDouble()).isEqualTo(0.5);
    }
}
