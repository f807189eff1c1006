package io.trialgate.domain.gate;

import io.trialgate.domain.Status;
import io.trialgate.domain.internal.results.Race;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Standing;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.Objects;

/** The cells of a variant's row in a comparison, worded once for the terminal and the reports. Unmeasured ones are empty. */
public final class StandingPhrases {
    private StandingPhrases() {}

    /** Such as "leader", "undecided, 12 unresolved", "behind, dropped after 80 cases" or "2 critical failures". */
    public static String place(Standing variant) {
        Long droppedAfter = variant.droppedAfter();
        long unresolved = variant.figures().trials().entrySet().stream()
                .filter(count -> count.getKey().isUnresolved())
                .filter(count -> droppedAfter == null || count.getKey() != Status.NOT_RUN)
                .mapToLong(count -> count.getValue())
                .sum();
        return (variant.criticalFailures() > 0
                        ? Words.count(variant.criticalFailures(), "critical failure")
                        : Words.of(variant.place()).replace('_', ' '))
                + (droppedAfter == null ? "" : ", dropped after " + Words.count(droppedAfter, "case"))
                + (unresolved > 0 ? ", " + Words.number(unresolved) + " unresolved" : "");
    }

    /** The notes on what these dropped variants saved, and at what risk. Empty if there are none. */
    public static List<String> savings(List<EarlyResult> dropped) {
        if (dropped.isEmpty()) {
            return List.of();
        }
        long calls = dropped.stream().mapToLong(EarlyResult::callsSaved).sum();
        List<Double> costs = dropped.stream()
                .map(EarlyResult::costSaved)
                .filter(Objects::nonNull)
                .toList();
        double cost = costs.stream().mapToDouble(each -> each).sum();
        return List.of(
                "dropping " + Words.count(dropped.size(), "variant") + " saved about " + Words.count(calls, "call")
                        + (costs.size() < dropped.size()
                                ? ""
                                : " and a cost of " + ResultPhrases.amount(Estimate.of(cost)))
                        + "; the risk that a best one was dropped is at most " + ResultPhrases.risk(Race.RISK),
                "a dropped variant's figures are of the cases that it ran (seed "
                        + dropped.get(0).seed() + ")");
    }

    /** Such as "91.9% (86.0–95.9)". */
    public static String passRate(Standing variant) {
        return variant.figures().metric("pass_rate").map(ResultPhrases::rate).orElse("");
    }

    /** Its distance from the best in points, such as "−1.0 (−4.9 to +2.8)". */
    public static String difference(Standing variant) {
        Estimate difference = variant.difference();
        return difference == null ? "" : ResultPhrases.change(difference);
    }

    /** What the target's own calls cost, without judges and simulated users. */
    public static String cost(Standing variant) {
        return variant.figures()
                .metric("cost_target")
                .map(ResultPhrases::amount)
                .orElse("");
    }

    /** A time such as {@code latency_p50}, as "412 ms". */
    public static String time(Standing variant, String metric) {
        return variant.figures()
                .metric(metric)
                .map(time -> Words.number(Math.round(time.value())) + " ms")
                .orElse("");
    }
}
