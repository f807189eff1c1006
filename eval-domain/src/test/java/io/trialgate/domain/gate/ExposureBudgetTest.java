package io.trialgate.domain.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.trialgate.domain.gate.Reason.Remedy;
import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExposureBudgetTest {
    @ParameterizedTest
    @CsvSource({
        "3, PASS, NONE, h: exposure 3 is within the budget of 3",
        "4, FAIL, RENEW_HOLDOUT, h: exposure 4 is over the budget of 3"
    })
    void theRunItselfCounts(long exposures, Decision decision, Remedy remedy, String text) {
        Run run = Run.of(Rule.exposures(3), Rule.require("c0")).suite("s", "p").holdout("h", exposures, "p");
        List<Reason> budgets = run.outcome().reasons().stream()
                .filter(reason -> reason.topic() == Reason.Topic.COMPLETENESS)
                .toList();
        assertThat(budgets)
                .singleElement()
                .extracting(Reason::decision, Reason::remedy, Reason::text)
                .containsExactly(decision, remedy, text);
        assertThat(run.decision()).isEqualTo(decision);
        assertThat(run.gate().exceededExposureBudgets()).isEqualTo(decision == Decision.FAIL ? budgets : List.of());
    }

    @Test
    void aNarrowedBudgetLeavesOtherHoldoutsAlone() {
        assertThat(Run.of(Rule.exposures(1).suite("b"))
                        .holdout("a", 2, "p")
                        .holdout("b", 2, "p")
                        .gate()
                        .exceededExposureBudgets())
                .extracting(Reason::suite)
                .containsExactly("b");
    }

    @Test
    void aBudgetNeedsAHoldout() {
        ExposureBudget budget = Rule.exposures(1);
        String only = "only a holdout's exposures are counted, and ";
        assertThat(Run.of(budget).suite("s", "p").flaws())
                .containsExactly(new Gate.Flaw(
                        0, only + "the eval has no suite of 'kind: holdout'", Gate.Severity.ERROR_IN_CASES));
        assertThat(Run.of(budget, budget.suite("s"), budget.suite("hold"))
                        .suite("s", "p")
                        .holdout("held", 1, "p")
                        .flaws())
                .extracting(Gate.Flaw::message)
                .containsExactly(
                        only + "suite 's' is not of 'kind: holdout'", "unknown suite 'hold'; did you mean 'held'?");
    }

    @Test
    void isWrittenAsAMetricButBuiltApart() {
        assertThat(Rule.exposures(2).suite("h").toValue())
                .isEqualTo(Value.from(Map.of("metric", "exposures", "suite", "h", "max", 2)));
        assertThatIllegalArgumentException().isThrownBy(() -> Rule.exposures(0)).withMessageContaining("1 or more");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Rule.metric("exposures"))
                .withMessageContaining("Rule.exposures");
    }
}
