package io.trialgate.domain.gate;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.agreement.Figure;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A minimum on a figure of a judge's latest calibration. Unless narrowed to a grader, it holds for every judge that
 * the decision rests on. It says nothing of the target, so it covers no suite.
 *
 * @param confidence null to compare the observed value
 */
public record JudgeRule(
        Figure figure,
        BigDecimal min,
        @Nullable Double confidence,
        @Nullable String suite,
        @Nullable String grader) implements Rule {
    private static final String PREFIX = "judge_";

    public JudgeRule {
        checkArgument(
                figure != Figure.PREFERENCE_FAIRNESS,
                "preference fairness is best at 0, so it has no minimum; one on judge_position_consistency bounds it");
        checkArgument(
                min.signum() >= 0 && min.compareTo(BigDecimal.ONE) <= 0,
                "the minimum of %s is from 0 to 1, not %s; write 0.5 for a half",
                metricOf(figure),
                min);
        min = MetricRule.plain("min", min);
        MetricRule.checkConfidence(confidence);
    }

    /** True if the metric is a judge's, even if it is misspelt. */
    public static boolean isJudgeMetric(String metric) {
        return metric.startsWith(PREFIX) || Words.constant(Figure.class, metric).isPresent();
    }

    /** The figure that a metric such as {@code judge_kappa} names, or an {@link IllegalArgumentException}. */
    public static Figure figureOf(String metric) {
        Map<String, Figure> known =
                Stream.of(Figure.values()).collect(Collectors.toMap(JudgeRule::metricOf, figure -> figure));
        return Optional.ofNullable(known.get(metric))
                .orElseThrow(() -> new IllegalArgumentException(Words.unknown("metric", metric, known.keySet())));
    }

    /** Decides by one-sided bounds at this level. By default the observed value is compared. */
    public JudgeRule confidence(double level) {
        return new JudgeRule(figure, min, level, suite, grader);
    }

    /** Only for this suite's judges. */
    public JudgeRule suite(String name) {
        return new JudgeRule(figure, min, confidence, name, grader);
    }

    /** Only for the judge with this name, whether it is required or not. */
    public JudgeRule grader(String name) {
        return new JudgeRule(figure, min, confidence, suite, name);
    }

    boolean appliesTo(JudgeResult judge) {
        return (suite == null || suite.equals(judge.suite()))
                && (grader == null ? judge.decides() : grader.equals(judge.grader()));
    }

    /** The message for a rule that applies to no judge. */
    String noJudgeMessage() {
        return metricOf(figure) + " measures a grader that asks a model, and "
                + (grader == null ? "the decision rests on none" : "'" + grader + "' does not");
    }

    @Override
    public Value toValue() {
        return Value.object()
                .put("metric", metricOf(figure))
                .put("min", Value.of(min))
                .put("confidence", confidence == null ? Value.MISSING : Value.of(confidence.doubleValue()))
                .put("suite", suite)
                .put("grader", grader)
                .build();
    }

    static String metricOf(Figure figure) {
        return PREFIX + Words.of(figure);
    }
}
