package io.trialgate.domain.gate;

import io.trialgate.domain.internal.results.Measurement;
import io.trialgate.domain.internal.statistics.ClusterSizes;
import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.results.Metric;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The phrases of a metric rule's reasons. */
record MetricPhrases(MetricRule rule) {
    private static final Fraction HUNDRED = Fraction.of(100, 1);

    /** Such as "refunds, tag hard: pass rate". */
    String subject(@Nullable String suite) {
        StringJoiner where = new StringJoiner(", ", "", ": ").setEmptyValue("");
        if (suite != null) {
            where.add(suite);
        }
        if (rule.scope.tag() != null) {
            where.add("tag " + rule.scope.tag());
        }
        if (rule.scope.grader() != null) {
            where.add("grader " + rule.scope.grader());
        }
        return where + rule.metric.name().replace('_', ' ') + (rule.limit.needsBaseline() ? " change" : "");
    }

    /** Such as "at least 90%". */
    String met() {
        return switch (rule.limit) {
                    case MIN -> "at least ";
                    case MAX -> "at most ";
                    case MAX_DROP -> "within the allowed drop of ";
                    case MAX_RISE -> "within the allowed rise of ";
                }
                + amount();
    }

    /** Such as "below 90%". */
    String missed() {
        return switch (rule.limit) {
                    case MIN -> "below ";
                    case MAX -> "above ";
                    case MAX_DROP -> "beyond the allowed drop of ";
                    case MAX_RISE -> "beyond the allowed rise of ";
                }
                + amount();
    }

    /** Such as " with 95% confidence"; empty if the rule asks for none. */
    String confidence() {
        return confidence(rule.confidence);
    }

    static String confidence(@Nullable Double level) {
        return level == null
                ? ""
                : " with " + BigDecimal.valueOf(level).movePointRight(2).toPlainString() + "% confidence";
    }

    /** Such as "60 cases", or "60 cases in 3 clusters". */
    static String size(ClusterSizes sizes) {
        return Words.count(sizes.cases().rounded(0).longValue(), "case")
                + (sizes.haveRelatives() ? " in " + Words.count(sizes.clusters(), "cluster") : "");
    }

    String span(FigureRange span) {
        return span.low().equals(span.high()) ? figure(span.low()) : number(span.low()) + " to " + figure(span.high());
    }

    String figure(Fraction figure) {
        return number(figure) + unit();
    }

    /** Formats a figure with enough decimals that rounding does not make it 0, 100% or the threshold. */
    private String number(Fraction figure) {
        Fraction scale = isPercent() ? HUNDRED : Fraction.ONE;
        Fraction exact = Measurement.comparable(rule.metric, figure).times(scale);
        Fraction threshold = rule.threshold().times(scale);
        int decimals = switch (rule.metric.kind()) {
            case SCORE -> 3;
            case COST -> 4;
            default -> isPercent() ? 1 : 0;
        };
        for (Fraction mark : List.of(Fraction.ZERO, scale, threshold)) {
            while (Fraction.of(exact.rounded(decimals)).compareTo(mark) != exact.compareTo(mark)) {
                decimals++;
            }
        }
        BigDecimal shown = exact.rounded(decimals);
        String sign = shown.signum() < 0 ? "−" : shown.signum() > 0 && rule.limit.needsBaseline() ? "+" : "";
        return sign + spell(shown.abs());
    }

    private String amount() {
        return spell(isPercent() ? rule.amount.movePointRight(2) : rule.amount) + unit();
    }

    private static String spell(BigDecimal number) {
        BigDecimal shortest = number.stripTrailingZeros();
        return shortest.compareTo(BigDecimal.valueOf(1000)) < 0
                ? shortest.toPlainString()
                : String.format(Locale.ROOT, "%,." + Math.max(0, shortest.scale()) + "f", shortest);
    }

    private String unit() {
        if (isPercent()) {
            return rule.limit.needsBaseline() ? " points" : "%";
        }
        return rule.metric.isTime() ? " ms" : "";
    }

    private boolean isPercent() {
        return rule.metric.isRate() && rule.metric.kind() != Metric.Kind.SCORE;
    }
}
