package io.trialgate.pages;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Metric;

/**
 * A rule's figure and bounds against its threshold.
 *
 * @param change whether the figures are differences from a baseline
 */
record RulePlot(Reason.Measure measure, Metric metric, boolean change, Scale scale) {
    static RulePlot of(Reason.Measure measure, Reason.Topic topic) {
        // A judge's figures are plain decimals up to 1, as a score is.
        Metric metric = Metric.parse(topic == Reason.Topic.JUDGE ? "score" : measure.metric());
        boolean change = topic == Reason.Topic.BASELINE;
        Estimate observed = measure.observed();
        double least = Math.min(measure.threshold(), requireNonNullElse(observed.low(), observed.value()));
        double greatest = Math.max(measure.threshold(), requireNonNullElse(observed.high(), observed.value()));
        if (change || !metric.isRate()) {
            least = Math.min(least, 0);
            greatest = Math.max(greatest, 0);
        }
        double margin = Math.max((greatest - least) / 8, metric.isRate() ? 0.02 : 0);
        double floor = !change && least >= 0 ? 0 : metric.isRate() ? -1 : Double.NEGATIVE_INFINITY;
        double ceiling = metric.isRate() ? 1 : Double.POSITIVE_INFINITY;
        return new RulePlot(
                measure,
                metric,
                change,
                Scale.covering(Math.max(floor, least - margin), Math.min(ceiling, greatest + margin)));
    }

    String allowedFrom() {
        return measure.isMinimum() ? scale.at(measure.threshold()) : "0";
    }

    String allowedWidth() {
        double threshold = measure.threshold();
        return (measure.isMinimum() ? scale.fromTop(threshold) : scale.percent(threshold)) + "%";
    }

    String threshold() {
        return (measure.isMinimum() ? "at least " : "at most ") + figure(measure.threshold());
    }

    String figure(double value) {
        return tick(value) + (Scale.isPercent(metric) && change ? " points" : metric.isTime() ? " ms" : "");
    }

    String tick(double value) {
        return (change && value > 0 ? "+" : "")
                + Scale.plain(Scale.isPercent(metric) ? 100 * value : value)
                + (Scale.isPercent(metric) && !change ? "%" : "");
    }

    String description() {
        Estimate observed = measure.observed();
        return "Observed " + figure(observed.value())
                + (observed.low() == null || observed.high() == null
                        ? ""
                        : ", from " + tick(observed.low()) + " to " + figure(observed.high()))
                + "; it must be " + threshold();
    }
}
