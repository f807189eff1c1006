package io.trialgate.domain.internal.results;

import static io.trialgate.domain.Results.result;
import static io.trialgate.domain.Results.spending;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Grade;
import io.trialgate.domain.Results;
import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.Metric;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PairSliceTest {
    private final PairSlice pairs = new PairSlice();

    @ParameterizedTest
    @CsvSource({"pf, pp, 2, 2, 2", "pe, ff, -2, -4, -2", "pe, pe, 0, -2, 2", ", pf, 2, -2, 2", "pfff, pppe, 2, 2, 3"})
    void aDifferenceSpansWhatEitherSideLeftOpen(String before, String after, int value, int lowest, int highest) {
        pair("a", before, after);
        for (String metric : List.of("pass_rate", "score")) {
            Measurement change = pairs.read(Metric.parse(metric));
            assertThat(List.of(
                            change.value(),
                            change.bracket().lowest().mean(),
                            change.bracket().highest().mean()))
                    .containsExactly(Fraction.of(value, 4), Fraction.of(lowest, 4), Fraction.of(highest, 4));
        }
    }

    @Test
    void blamesOnlyCasesThatFellForCertain() {
        pair("fell", "ppp", "pfe");
        pair("level", "pf", "pf");
        pair("perhaps", "pf", "fe");
        pair("both open", "pe", "pe");
        pairs.add(
                "less credit",
                CaseScore.of(Results.graded("c", Grade.pass())),
                CaseScore.of(Results.graded("c", Grade.pass(0.5))),
                null,
                Clusters.ALONE);
        assertThat(pairs.casesThatWorsened(Metric.parse("pass_rate")).first()).containsExactly("fell");
        assertThat(pairs.casesThatWorsened(Metric.parse("score")).first()).containsExactly("fell", "less credit");
        assertThat(pairs.casesThatWorsened(Metric.parse("cost"))).isEqualTo(CaseIds.NONE);
        assertThat(pairs.unresolved().first()).containsExactly("both open", "fell", "perhaps");
    }

    @Test
    void observedMetricsTakeOnlyCasesThatRanInFullOnBothSides() {
        Metric errors = Metric.parse("error_rate");
        pair("cut", "pp", "tn");
        pair("changed", null, "tt");
        assertThat(pairs.read(errors))
                .isEqualTo(Measurement.unmeasured("no case ran in full both in this run and in the baseline"));
        pair("whole", "pp", "pt");
        assertThat(pairs.read(errors))
                .extracting(Measurement::value, Measurement::gap)
                .containsExactly(Fraction.of(1, 2), "2 cases did not run in full on both sides");
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void effortMustBeKnownOnBothSides(boolean knownBefore) {
        CaseScore known = CaseScore.of(spending("a", 5, 5, "1"));
        CaseScore unknown = CaseScore.of(result("a", "p"));
        pairs.add("a", knownBefore ? known : unknown, knownBefore ? unknown : known, null, Clusters.ALONE);
        assertThat(List.of("latency_p50", "tokens", "cost"))
                .allMatch(name -> pairs.read(Metric.parse(name)).value() == null);
    }

    private void pair(String id, String before, String after) {
        pairs.add(
                id,
                before == null ? null : CaseScore.of(result(id, before)),
                CaseScore.of(result(id, after)),
                null,
                Clusters.ALONE);
    }
}
