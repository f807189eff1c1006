package io.trialgate.domain.gate;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.agreement.Figure;
import io.trialgate.domain.results.Metric;
import io.trialgate.domain.results.Scope;
import io.trialgate.domain.value.Value;
import java.math.BigDecimal;
import java.util.List;

/**
 * One condition for a release, such as {@code Rule.passRate().atLeast(0.9)}. Rules are immutable, and a contradiction
 * throws {@link IllegalArgumentException} at once.
 */
public sealed interface Rule permits MetricRule, ExposureBudget, JudgeRule, RequiredCases, RequiredKinds {
    static Step passRate() {
        return metric("pass_rate");
    }

    /** pass@k: the chance that at least one of k trials passes. */
    static Step passAt(int k) {
        return metric("pass@" + k);
    }

    /** pass^k: the chance that all of k trials pass. */
    static Step passAll(int k) {
        return metric("pass^" + k);
    }

    /** The mean score, which gives partial credit. */
    static Step score() {
        return metric("score");
    }

    /** Any metric of the target by name, such as {@code latency_p95}. */
    static Step metric(String name) {
        checkArgument(!JudgeRule.isJudgeMetric(name), "%s is a figure of a judge; use Rule.judge", name);
        checkArgument(!name.equals(ExposureBudget.METRIC), "for a budget of exposures, use Rule.exposures");
        return new Step(Metric.parse(name));
    }

    /** A minimum on a figure of each deciding judge's calibration, such as {@code Rule.judge(Figure.KAPPA, 0.6)}. */
    static JudgeRule judge(Figure figure, double min) {
        return new JudgeRule(figure, Step.exact(min), null, null, null);
    }

    /** No holdout may have been run or shown more often than this, counting the run itself. */
    static ExposureBudget exposures(int max) {
        return new ExposureBudget(max, null);
    }

    /** Every trial of these cases must pass, in whichever suites have them. */
    static RequiredCases require(String... ids) {
        return new RequiredCases(List.of(ids), null);
    }

    /** The run must have a suite of each of these kinds. */
    static RequiredKinds suites(SuiteKind... kinds) {
        return new RequiredKinds(List.of(kinds));
    }

    /** The rule as an eval file writes it. */
    Value toValue();

    /** A metric that awaits its threshold. */
    final class Step {
        private final Metric metric;

        private Step(Metric metric) {
            this.metric = metric;
        }

        public MetricRule atLeast(double min) {
            return atLeast(exact(min));
        }

        public MetricRule atLeast(BigDecimal min) {
            return rule(Limit.MIN, min);
        }

        public MetricRule atMost(double max) {
            return atMost(exact(max));
        }

        public MetricRule atMost(BigDecimal max) {
            return rule(Limit.MAX, max);
        }

        /** How far it may fall below the baseline, in the metric's own units. */
        public MetricRule maxDrop(double drop) {
            return maxDrop(exact(drop));
        }

        public MetricRule maxDrop(BigDecimal drop) {
            return rule(Limit.MAX_DROP, drop);
        }

        /** How far it may rise above the baseline, in the metric's own units. */
        public MetricRule maxRise(double rise) {
            return maxRise(exact(rise));
        }

        public MetricRule maxRise(BigDecimal rise) {
            return rule(Limit.MAX_RISE, rise);
        }

        private MetricRule rule(Limit limit, BigDecimal amount) {
            return new MetricRule(metric, limit, amount, null, null, Scope.WHOLE);
        }

        private static BigDecimal exact(double amount) {
            checkArgument(Double.isFinite(amount), "a threshold cannot be %s", amount);
            return BigDecimal.valueOf(amount);
        }
    }
}
