package io.trialgate.domain.gate;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.gate.Reason.Measure;
import io.trialgate.domain.gate.Reason.Remedy;
import io.trialgate.domain.gate.Reason.Topic;
import io.trialgate.domain.internal.results.Measurement;
import io.trialgate.domain.internal.results.MetricSource;
import io.trialgate.domain.internal.statistics.ClusterSizes;
import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.SampleRange;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.value.Words;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Decides one metric rule for one suite, or for the run if the suite is null. */
final class MetricCheck {
    private final MetricRule rule;
    private final @Nullable String suite;
    private final MetricPhrases words;

    MetricCheck(MetricRule rule, @Nullable String suite) {
        this.rule = rule;
        this.suite = suite;
        this.words = new MetricPhrases(rule);
    }

    Reason unmeasured(@Nullable String why, CaseIds cases, Remedy remedy) {
        return reason(Decision.INCONCLUSIVE, "was not measured: " + why, cases, remedy, null);
    }

    /** Decides; {@code stale} says that some of what is unresolved is a changed or a gone case. */
    Reason decide(MetricSource cases, boolean stale) {
        Measurement reading = cases.read(rule.metric);
        CaseIds open = cases.unresolved();
        Remedy resolve = stale ? Remedy.RENEW_BASELINE : Remedy.READ_UNRESOLVED;
        Remedy fillGap =
                open.count() > 0 ? resolve : rule.limit.needsBaseline() ? Remedy.RENEW_BASELINE : Remedy.EDIT_EVAL;
        Fraction value = reading.value();
        if (value == null) {
            return unmeasured(reading.gap(), open, fillGap);
        }
        SampleRange bracket = reading.bracket();
        FigureRange observed = bracket == null ? new FigureRange(value, value) : FigureRange.observed(bracket);
        FigureRange span = bracket == null ? observed : FigureRange.of(rule, bracket);
        Decision decision = span.decide(rule);
        Measure measure = measure(value, span);
        String figure = words.span(observed);
        String bounds = rule.confidence == null ? "" : words.confidence() + " (bounds " + words.span(span) + ")";
        if (decision == Decision.FAIL && !(reading.mayGrow() && rule.limit.isMinimum())) {
            CaseIds behind = cases.casesThatWorsened(rule.metric);
            return reason(
                    decision,
                    figure + " is " + words.missed() + bounds,
                    behind,
                    behind.count() > 0 ? Remedy.READ_FAILURES : Remedy.NONE,
                    measure);
        } else if (decision == Decision.PASS && reading.gap() == null) {
            return reason(decision, figure + " is " + words.met() + bounds, CaseIds.NONE, Remedy.NONE, measure);
        }
        String doubt = figure + " is not shown to be " + words.met() + bounds;
        if (reading.gap() != null || bracket == null) {
            return reason(Decision.INCONCLUSIVE, doubt + ": " + reading.gap(), open, fillGap, measure);
        } else if (observed.decide(rule) == Decision.INCONCLUSIVE) {
            String cause = Words.count(open.count(), "case")
                    + (open.count() == 1 ? " is " : " are ")
                    + (stale ? "changed, gone or unresolved" : "unresolved");
            return reason(Decision.INCONCLUSIVE, doubt + ": " + cause, open, resolve, measure);
        }
        OptionalLong needed = FigureRange.clustersToSettle(rule, bracket);
        ClusterSizes sizes = bracket.lowest().sizes();
        String advice = (sizes.haveRelatives() ? "it rests on " + MetricPhrases.size(sizes) + ", and " : "")
                + (needed.isPresent()
                        ? "about " + Words.count(needed.getAsLong(), sizes.haveRelatives() ? "cluster" : "case")
                                + " would settle it"
                        : "it is too close for more cases to settle");
        return reason(
                Decision.INCONCLUSIVE,
                doubt + "; " + advice,
                cases.casesThatWorsened(rule.metric),
                needed.isPresent() ? Remedy.ADD_CASES : Remedy.EDIT_EVAL,
                measure);
    }

    /** The answer in a run that stopped early, where its cases so far settle this verdict. */
    Reason settledEarly(Decision verdict, MetricSource sample, MetricSource all) {
        if (verdict == Decision.INCONCLUSIVE) {
            return reason(
                    verdict,
                    "was not yet shown to be " + words.met() + " when the run stopped",
                    CaseIds.NONE,
                    Remedy.NONE,
                    null);
        }
        Measurement reading = sample.read(rule.metric);
        Fraction value =
                requireNonNullElse(reading.value(), all.read(rule.metric).value());
        Estimate observed = requireNonNullElse(reading.anytimeEstimate(rule.metric), Estimate.of(shown(value)));
        boolean passes = verdict == Decision.PASS;
        CaseIds behind = passes ? CaseIds.NONE : all.casesThatWorsened(rule.metric);
        return reason(
                verdict,
                "is " + (passes ? words.met() : words.missed()) + words.confidence() + ", at a risk of "
                        + ResultPhrases.risk(QuickGate.RISK)
                        + (reading.value() == null
                                ? ""
                                : " (" + words.figure(value) + " in " + Words.number(sample.cases()) + " of "
                                        + Words.count(all.cases(), "case") + ")"),
                behind,
                behind.count() > 0 ? Remedy.READ_FAILURES : Remedy.NONE,
                measure(observed));
    }

    private Measure measure(Fraction value, FigureRange span) {
        Estimate estimate = span.low().equals(span.high())
                ? Estimate.of(shown(value))
                : new Estimate(shown(value), shown(span.low()), shown(span.high()));
        return measure(estimate);
    }

    private Measure measure(Estimate observed) {
        return new Measure(
                rule.metric.name(),
                rule.scope.tag(),
                rule.scope.grader(),
                observed,
                rule.threshold().toDouble(),
                rule.limit.isMinimum());
    }

    private double shown(Fraction figure) {
        return Measurement.comparable(rule.metric, figure).toDouble();
    }

    private Reason reason(
            Decision decision, String predicate, CaseIds cases, Remedy remedy, @Nullable Measure measure) {
        Topic topic = rule.limit.needsBaseline() ? Topic.BASELINE : Topic.THRESHOLD;
        return new Reason(topic, decision, suite, words.subject(suite) + " " + predicate, cases, remedy, measure);
    }
}
