package io.trialgate.domain.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.value.Value;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RuleTest {
    @Test
    void writesTheFormOfAnEvalFile() {
        assertThat(Rule.passAll(4)
                        .maxDrop(new BigDecimal("0.050"))
                        .confidence(0.95)
                        .suite("s")
                        .tag("t")
                        .grader("g")
                        .toValue())
                .isEqualTo(Value.from(Map.of(
                        "metric",
                        "pass^4",
                        "max_drop",
                        0.05,
                        "confidence",
                        0.95,
                        "suite",
                        "s",
                        "tag",
                        "t",
                        "grader",
                        "g")));
        assertThat(Rule.require("b", "a", "b").suite("s").toValue())
                .hasToString("{\"require\":[\"b\",\"a\"],\"suite\":\"s\"}");
        assertThat(Rule.suites(SuiteKind.HOLDOUT).toValue()).hasToString("{\"suites\":[\"holdout\"]}");
        assertThat(Rule.score().atLeast(1))
                .isEqualTo(Rule.metric("score").atLeast(BigDecimal.ONE))
                .isNotEqualTo(Rule.score().atMost(1));
    }

    @Test
    void refusesContradictionsWithTheirValue() {
        MetricRule half = Rule.passRate().atLeast(0.5);
        Map.<String, Runnable>of(
                        "90", () -> Rule.passRate().atLeast(90),
                        "-1", () -> Rule.metric("cost").maxRise(-1),
                        "NaN", () -> Rule.score().atMost(Double.NaN),
                        "not 0.5", () -> half.confidence(0.5),
                        "not 1.0", () -> half.confidence(1),
                        "0.9 cannot apply to tokens",
                                () -> Rule.metric("tokens").atMost(5).confidence(0.9),
                        "'g'", () -> Rule.metric("latency_p50").atMost(5).grader("g"),
                        "pass@0", () -> Rule.passAt(0),
                        "did you mean 'pass_rate'?", () -> Rule.metric("passrate"),
                        "digits", () -> Rule.score().atLeast(new BigDecimal("1e-999999999")))
                .forEach((message, make) -> assertThatIllegalArgumentException()
                        .isThrownBy(make::run)
                        .withMessageContaining(message));
        assertThatIllegalArgumentException().isThrownBy(Rule::require);
        assertThatIllegalArgumentException().isThrownBy(Rule::suites);
    }

    @Test
    void equalRulesHashAndPrintAlike() {
        assertThat(Rule.score().atLeast(new BigDecimal("0.50")))
                .hasSameHashCodeAs(Rule.score().atLeast(0.5))
                .doesNotHaveSameHashCodeAs(Rule.score().atLeast(0.6))
                .hasToString("{\"metric\":\"score\",\"min\":0.5}");
        assertThat(Rule.score().atLeast(new BigDecimal("1e-100")))
                .isNotEqualTo(Rule.score().atLeast(0));
    }
}
