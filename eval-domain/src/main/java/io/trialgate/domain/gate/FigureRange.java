package io.trialgate.domain.gate;

import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.SampleRange;
import java.util.OptionalLong;

/** Where a figure may lie, given what is unresolved and the confidence that a rule asks for. */
record FigureRange(Fraction low, Fraction high) {
    private static final long MAX_CLUSTERS = 10_000_000;

    /** The range that the unresolved trials leave open, without any sampling error. */
    static FigureRange observed(SampleRange bracket) {
        return new FigureRange(bracket.lowest().mean(), bracket.highest().mean());
    }

    static FigureRange of(MetricRule rule, SampleRange bracket) {
        return rule.confidence == null
                ? observed(bracket)
                : new FigureRange(bracket.lowerBound(rule.confidence), bracket.upperBound(rule.confidence));
    }

    /** A pass or a fail only if both ends agree. */
    Decision decide(MetricRule rule) {
        boolean met = rule.isMetBy(low);
        if (met != rule.isMetBy(high)) {
            return Decision.INCONCLUSIVE;
        }
        return met ? Decision.PASS : Decision.FAIL;
    }

    /** Estimates how many such clusters would decide an inconclusive rule; empty if no likely number would. */
    static OptionalLong clustersToSettle(MetricRule rule, SampleRange bracket) {
        if (bracket.lowest().mean().equals(rule.threshold())) {
            return OptionalLong.empty();
        }
        long tooFew = bracket.lowest().clusters();
        long enough = 2 * tooFew;
        for (; !settles(rule, bracket, enough); enough *= 2) {
            if (enough > MAX_CLUSTERS) {
                return OptionalLong.empty();
            }
            tooFew = enough;
        }
        while (enough - tooFew > Math.max(1, enough / 1000)) {
            long middle = (tooFew + enough) / 2;
            if (settles(rule, bracket, middle)) {
                enough = middle;
            } else {
                tooFew = middle;
            }
        }
        return OptionalLong.of(enough);
    }

    private static boolean settles(MetricRule rule, SampleRange bracket, long clusters) {
        return of(rule, bracket.scaledTo(clusters)).decide(rule) != Decision.INCONCLUSIVE;
    }
}
