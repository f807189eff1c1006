package io.trialgate.domain.internal.results;

import static io.trialgate.domain.Results.result;
import static io.trialgate.domain.Results.spend;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Results;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Trial;
import io.trialgate.domain.internal.results.SuiteTally.CaseOutcome;
import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.SampleRange;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.Metric;
import io.trialgate.domain.results.SuiteResult;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TallyTest {
    private static final Scope BOTH = new Scope("t", "g");
    private final Tally tally = empty();

    @Test
    void aMergeLosesNothing() {
        Effort effort = new Effort(0, 0, true, spend(1, "1"), spend(2, "2"));
        List<NamedGrade> grades = List.of(new NamedGrade("g", true, Grade.pass().withSpend(spend(4, "4"))));
        Tally other = empty();
        other.add("s", Results.graded("a", grades, effort, "t"), Clusters.ALONE);
        other.add("s", result("mixed", "pv"), Clusters.ALONE);
        other.add("s", Results.critical("open", "e"), Clusters.ALONE);
        other.add("paid", Results.graded("a", grades, effort), Clusters.ALONE);
        tally.merge(other);
        SuiteTally suite = tally.suite("s");
        for (String name : List.of("s", "paid")) {
            assertThat(report(tally, name)).isEqualTo(report(other, name));
        }
        assertThat(report(tally, "paid").figures().metrics())
                .containsEntry("cost", Estimate.of(7))
                .containsEntry("latency_p50", Estimate.of(0));
        assertThat(suite.slice(BOTH).cases()).isOne();
        assertThat(suite.outcome("a")).isEqualTo(CaseOutcome.PASSED);
        assertThat(suite.idsToSuggest()).containsExactly("a", "mixed", "open");
        assertThat(suite.criticals().cases()).isOne();
        assertThat(suite.criticals().failures()).isOne();
        assertThat(suite.criticals().first().id()).isEqualTo("mixed");
        assertThat(suite.criticals().failing().first()).containsExactly("mixed");
        assertThat(suite.criticals().unresolved().first()).containsExactly("open");
        assertThat(suite.whole()
                        .casesThatWorsened(Metric.parse("unstable_rate"))
                        .first())
                .containsExactly("mixed");
        assertThat(suite.whole().casesThatWorsened(Metric.parse("error_rate")).first())
                .containsExactly("open");
        assertThat(read("latency_p50").gap()).isEqualTo("no time is known for 2 trials");
    }

    @Test
    void sharesAreAveragedOverCases() {
        Results.cases("tp tp tppp p").forEach(result -> tally.add("s", result, Clusters.ALONE));
        assertThat(tally.suite("s").whole().share(Status.TARGET_ERROR)).isEqualTo(1.25 / 4);
    }

    @ParameterizedTest
    @CsvSource({"pp, 0", "pe, 1", "pf, 1", "ee, 0", "ff, 0"})
    void aCaseIsShownAsUnstableIfOnlySomeTrialsPassed(String trials, int unstable) {
        tally.add("s", result("a", trials), Clusters.ALONE);
        assertThat(read("unstable_rate").value()).isEqualTo(Fraction.of(unstable, 1));
    }

    @ParameterizedTest
    @CsvSource({"p, 1, 1", "f, 0, 0", "t, 0, 0", "e, 0, 1", "g, 0, 1", "r, 0, 1", "n, 0, 1"})
    void aGradersScoreIsOpenWhileItsTrialIs(String trial, int lowest, int highest) {
        tally.add("s", result("a", trial + trial), Clusters.ALONE);
        for (Scope scope : List.of(Scope.WHOLE, new Scope(null, "g"))) {
            SampleRange score =
                    tally.suite("s").slice(scope).read(Metric.parse("score")).bracket();
            assertThat(List.of(score.lowest().mean(), score.highest().mean()))
                    .containsExactly(Fraction.of(lowest, 1), Fraction.of(highest, 1));
        }
    }

    @Test
    void aGraderIsFoundWhereverItsGradeIs() {
        NamedGrade good = new NamedGrade("good", true, Grade.pass());
        NamedGrade bad = new NamedGrade("bad", false, Grade.fail(""));
        List<Trial> trials = Stream.of(List.of(good), List.of(bad, good), List.of(good, bad))
                .map(grades -> new Trial(1, Status.PASSED, grades, List.of(), Effort.UNKNOWN))
                .toList();
        tally.add("s", new CaseResult(result("a", "p").label(), trials), Clusters.ALONE);
        Map<String, Figures> byGrader = report(tally, "s").byGrader();
        assertThat(byGrader.get("good").count(Status.PASSED)).isEqualTo(3);
        assertThat(byGrader.get("bad").trials())
                .containsEntry(Status.FAILED, 2L)
                .containsEntry(Status.NOT_RUN, 1L);
    }

    @Test
    void saysWhatIsMissingFromATotal() {
        assertThat(read("score").gap()).isEqualTo("there are no cases");
        tally.add("s", result("a", "p"), Clusters.ALONE);
        assertThat(read("tokens")).isEqualTo(Measurement.unmeasured("no usage was reported"));
        tally.add("s", Results.spending("b", 1, 3, "0"), Clusters.ALONE);
        assertThat(read("cost")).isEqualTo(Measurement.unmeasured("no cost was reported for some replies"));
        assertThat(read("tokens"))
                .isEqualTo(new Measurement(Fraction.of(3, 1), null, "no usage is known for 1 call", true));
    }

    @Test
    void aCostOfNothingIsMeasured() {
        tally.add("s", Results.spending("a", 1, 3, "0"), Clusters.ALONE);
        assertThat(read("cost")).isEqualTo(Measurement.exactly(Fraction.ZERO));
    }

    @Test
    void onlyATotalCanGrowWithTheTrialsThatDidNotRun() {
        tally.add("s", Results.spending("a", 1, 3, "1"), Clusters.ALONE);
        tally.add("s", result("b", "n"), Clusters.ALONE);
        assertThat(Stream.of("cost", "tokens", "latency_p50", "error_rate")
                        .filter(name -> read(name).mayGrow()))
                .containsExactly("cost", "tokens");
    }

    @Test
    void metricsAreEqualByName() {
        assertThat(Metric.parse("pass@2"))
                .isEqualTo(Metric.parse("pass@2"))
                .hasSameHashCodeAs(Metric.parse("pass@2"))
                .isNotEqualTo(Metric.parse("pass@3"))
                .isNotEqualTo(Metric.parse("pass^2"))
                .doesNotHaveSameHashCodeAs(Metric.parse("pass^2"));
    }

    @Test
    void casesWhoseCountsHashAlikeStayApart() {
        Results.cases("pf pf " + "f".repeat(32)).forEach(result -> tally.add("s", result, Clusters.ALONE));
        Figures figures = report(tally, "s").figures();
        assertThat(figures.count(Status.FAILED)).isEqualTo(34);
        assertThat(read("pass_rate").value()).isEqualTo(Fraction.of(1, 3));
        assertThat(read("retry_rate").value()).isEqualTo(Fraction.ZERO);
    }

    @Test
    void tokensAreKnownWithoutAPrice() {
        Effort unpriced = new Effort(1, 0, false, Spend.of(3, null), Spend.NONE);
        tally.add("s", Results.graded("a", Results.trial(1, 'p').grades(), unpriced), Clusters.ALONE);
        assertThat(read("tokens")).isEqualTo(Measurement.exactly(Fraction.of(3, 1)));
        assertThat(read("cost").value()).isNull();
    }

    private static Tally empty() {
        return new Tally(Set.of("a"), List.of(BOTH));
    }

    private static SuiteResult report(Tally tally, String suite) {
        return tally.suite(suite).result(suite, SuiteKind.REGRESSION, false, null);
    }

    private Measurement read(String metric) {
        return tally.suite("s").whole().read(Metric.parse(metric));
    }
}
