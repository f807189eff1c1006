package io.trialgate.domain.gate;

import io.trialgate.domain.internal.results.MetricSource;
import io.trialgate.domain.internal.results.Slice;
import io.trialgate.domain.internal.results.SuitePairs;
import io.trialgate.domain.internal.results.Tally;
import io.trialgate.domain.results.CaseIds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Applies metric rules to the suites that they are for.
 *
 * @param pairs null if there is no baseline
 */
record MetricReasons(Plan plan, Tally tally, @Nullable Map<String, SuitePairs> pairs) {
    /** Answers a rule for one suite, from the cases in its scope or their pairs. */
    interface Decider {
        /** {@code stale} says that some of what is unresolved is a changed or a gone case. */
        Reason decide(MetricRule rule, String suite, MetricSource cases, boolean stale);
    }

    static Reason onAllCases(MetricRule rule, String suite, MetricSource cases, boolean stale) {
        return new MetricCheck(rule, suite).decide(cases, stale);
    }

    List<Reason> of(MetricRule rule, Decider decider) {
        List<Reason> reasons = new ArrayList<>();
        for (SuitePlan suite : plan.named(rule.suite)) {
            Slice slice = tally.suite(suite.name()).slice(rule.scope);
            SuitePairs paired = pairs != null && rule.limit.needsBaseline() ? pairs.get(suite.name()) : null;
            if (suite.extent() != SuitePlan.Extent.WHOLE) {
                continue;
            }
            MetricCheck check = new MetricCheck(rule, suite.name());
            if (paired != null && (slice != null || paired.hasPairs(rule.scope))) {
                reasons.add(
                        paired.obstacle() == null
                                ? decider.decide(rule, suite.name(), paired.slice(rule.scope), paired.stale() > 0)
                                : check.unmeasured(paired.obstacle(), CaseIds.NONE, Reason.Remedy.REGRADE_BASELINE));
            } else if (slice != null) {
                reasons.add(
                        rule.limit.needsBaseline()
                                ? check.unmeasured("no baseline was given", CaseIds.NONE, Reason.Remedy.GIVE_BASELINE)
                                : decider.decide(rule, suite.name(), slice, false));
            }
        }
        if (pairs != null && rule.limit.needsBaseline() && rule.suite == null) {
            pairs.forEach((name, paired) -> {
                if (plan.named(name).isEmpty() && paired.hasPairs(rule.scope)) {
                    reasons.add(new MetricCheck(rule, name)
                            .unmeasured(
                                    "the suite is in the baseline and gone from the eval",
                                    paired.slice(rule.scope).unresolved(),
                                    Reason.Remedy.RENEW_BASELINE));
                }
            });
        }
        if (reasons.isEmpty() && plan.runsInFull(rule.suite)) {
            reasons.add(new MetricCheck(rule, rule.suite)
                    .unmeasured("the rule applies to no case", CaseIds.NONE, Reason.Remedy.EDIT_EVAL));
        }
        return reasons;
    }
}
