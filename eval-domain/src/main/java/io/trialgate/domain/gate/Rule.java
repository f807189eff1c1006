package io.trialgate.domain.gate;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.agreement.Figure;
import io.trialgate.domain.internal.results.Scope;
import io.trialgate.domain.results.Metric;
import io.trialgate.domain.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;

/**
 * One condition for a release, such as {@code Rule.passRate().atLeast(0.9)}. Rules are immutable, and a contradiction
 * throws {@link IllegalArgumentException} at once.
 */
public sealed interface Rule permits MetricRule, ExposureBudget, JudgeRule, RequiredCases, RequiredKinds {
    /** The share of trials that pass. */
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
        return new Step(Metric.parse(name), rule -> rule);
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
    static Rule suites(SuiteKind... kinds) {
        return new RequiredKinds(List.of(kinds));
    }

    /** The rule as an eval file writes it. */
    Value toValue();

    /** A metric that awaits its threshold. The other options may be set before or after that. */
    final class Step {
        private final Metric metric;
        private final Function<MetricRule, MetricRule> options;

        private Step(Metric metric, Function<MetricRule, MetricRule> options) {
            this.metric = metric;
            this.options = options;
        }

        /** Decides by one-sided bounds at this level. By default the observed value is compared, exactly. */
        public Step confidence(double level) {
            return new Step(metric, options.andThen(rule -> rule.confidence(level)));
        }

        /** Only for this suite. */
        public Step suite(String name) {
            return new Step(metric, options.andThen(rule -> rule.suite(name)));
        }

        /** Only for the cases with this tag. */
        public Step tag(String tag) {
            return new Step(metric, options.andThen(rule -> rule.tag(tag)));
        }

        /** Only by this grader's verdicts. */
        public Step grader(String name) {
            return new Step(metric, options.andThen(rule -> rule.grader(name)));
        }

        /** The least value that passes. */
        public MetricRule atLeast(double min) {
            return atLeast(exact(min));
        }

        /** Like {@link #atLeast(double)}, for an exact decimal. */
        public MetricRule atLeast(BigDecimal min) {
            return rule(Limit.MIN, min);
        }

        /** The greatest value that passes. */
        public MetricRule atMost(double max) {
            return atMost(exact(max));
        }

        /** Like {@link #atMost(double)}, for an exact decimal. */
        public MetricRule atMost(BigDecimal max) {
            return rule(Limit.MAX, max);
        }

        /** How far it may fall below the baseline, in the metric's own units. */
        public MetricRule maxDrop(double drop) {
            return maxDrop(exact(drop));
        }

        /** Like {@link #maxDrop(double)}, for an exact decimal. */
        public MetricRule maxDrop(BigDecimal drop) {
            return rule(Limit.MAX_DROP, drop);
        }

        /** How far it may rise above the baseline, in the metric's own units. */
        public MetricRule maxRise(double rise) {
            return maxRise(exact(rise));
        }

        /** Like {@link #maxRise(double)}, for an exact decimal. */
        public MetricRule maxRise(BigDecimal rise) {
            return rule(Limit.MAX_RISE, rise);
        }

        private MetricRule rule(Limit limit, BigDecimal amount) {
            return options.apply(new MetricRule(metric, limit, amount, null, null, Scope.WHOLE));
        }

        private static BigDecimal exact(double amount) {
            checkArgument(Double.isFinite(amount), "a threshold cannot be %s", amount);
            return BigDecimal.valueOf(amount);
        }
    }
}
