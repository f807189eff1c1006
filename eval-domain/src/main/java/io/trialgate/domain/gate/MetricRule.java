package io.trialgate.domain.gate;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.internal.results.Measurement;
import io.trialgate.domain.internal.results.Scope;
import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.results.Metric;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A threshold on a metric. Unless narrowed, it holds for each suite on its own. */
public final class MetricRule implements Rule {
    private static final int MAX_DIGITS = 100;

    final Metric metric;
    final Limit limit;
    final BigDecimal amount;
    final @Nullable Double confidence;
    final @Nullable String suite;
    final Scope scope;

    MetricRule(
            Metric metric,
            Limit limit,
            BigDecimal amount,
            @Nullable Double confidence,
            @Nullable String suite,
            Scope scope) {
        String key = Words.of(limit);
        checkArgument(amount.signum() >= 0, "'%s' cannot be negative, and is %s", key, amount);
        checkArgument(
                !metric.isRate() || amount.compareTo(BigDecimal.ONE) <= 0,
                "%s is from 0 to 1, so '%s' cannot be %s; write 0.5 for a half",
                metric,
                key,
                amount);
        this.amount = plain(key, amount);
        if (confidence != null) {
            checkArgument(
                    metric.isRate(),
                    "confidence %s cannot apply to %s; only rates and scores have bounds",
                    confidence,
                    metric);
        }
        checkConfidence(confidence);
        checkArgument(
                !metric.isTime() || scope.grader() == null,
                "%s is the target's time, so it cannot be narrowed to grader '%s'",
                metric,
                scope.grader());
        this.metric = metric;
        this.limit = limit;

        this.confidence = confidence;
        this.suite = suite;
        this.scope = scope;
    }

    /** Normalizes a threshold, so that equal values give the same manifest. */
    static BigDecimal plain(String key, BigDecimal amount) {
        checkArgument(Math.abs((long) amount.scale()) <= MAX_DIGITS, "'%s' has too many digits: %s", key, amount);
        return new BigDecimal(Words.decimal(amount));
    }

    static void checkConfidence(@Nullable Double confidence) {
        checkArgument(
                confidence == null || (confidence > 0.5 && confidence < 1),
                "confidence is above 0.5 and below 1, such as 0.95, not %s",
                confidence);
    }

    /** Decides by one-sided bounds at this level. By default the observed value is compared, exactly. */
    public MetricRule confidence(double level) {
        return new MetricRule(metric, limit, amount, level, suite, scope);
    }

    /** Only for this suite. */
    public MetricRule suite(String name) {
        return new MetricRule(metric, limit, amount, confidence, name, scope);
    }

    /** Only for the cases with this tag. */
    public MetricRule tag(String tag) {
        return new MetricRule(metric, limit, amount, confidence, suite, new Scope(tag, scope.grader()));
    }

    /** Only by this grader's verdicts. */
    public MetricRule grader(String name) {
        return new MetricRule(metric, limit, amount, confidence, suite, new Scope(scope.tag(), name));
    }

    @Override
    public Value toValue() {
        return Value.object()
                .put("metric", metric.name())
                .put(Words.of(limit), Value.of(amount))
                .put("confidence", confidence == null ? Value.MISSING : Value.of(confidence.doubleValue()))
                .put("suite", suite)
                .put("tag", scope.tag())
                .put("grader", scope.grader())
                .build();
    }

    boolean appliesTo(String suiteName) {
        return suite == null || suite.equals(suiteName);
    }

    /** True if this rule is narrowed to this grader of this suite, or to one of the grader's dimensions. */
    boolean reads(String suiteName, String grader) {
        String named = scope.grader();
        return appliesTo(suiteName) && named != null && (named.equals(grader) || named.startsWith(grader + "."));
    }

    /** True if this rule sets a minimum quality for the whole suite, which then need not pass in full. */
    boolean covers(String suiteName) {
        return appliesTo(suiteName) && setsLeastQuality() && scope.isWhole();
    }

    /** True for a minimum on a rate of passing or a score, or on its change. */
    boolean setsLeastQuality() {
        return metric.isQuality() && limit.isMinimum();
    }

    /** What the figure is compared with; for a baseline rule, a difference. */
    Fraction threshold() {
        return Measurement.comparable(metric, Fraction.of(limit == Limit.MAX_DROP ? amount.negate() : amount));
    }

    boolean isMetBy(Fraction figure) {
        int order = Measurement.comparable(metric, figure).compareTo(threshold());
        return limit.isMinimum() ? order >= 0 : order <= 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MetricRule that && toValue().equals(that.toValue());
    }

    @Override
    public int hashCode() {
        return toValue().hashCode();
    }

    @Override
    public String toString() {
        return toValue().toString();
    }
}
