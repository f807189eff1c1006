package io.trialgate.domain.gate;

import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Standing;
import io.trialgate.domain.value.Words;

/** The cells of a variant's row in a comparison, worded once for the terminal and the reports. Unmeasured ones are empty. */
public final class StandingPhrases {
    private StandingPhrases() {}

    /** Such as "leader", "undecided, 12 unresolved" or "2 critical failures". */
    public static String place(Standing variant) {
        long unresolved = variant.figures().trials().entrySet().stream()
                .filter(count -> count.getKey().isUnresolved())
                .mapToLong(count -> count.getValue())
                .sum();
        return (variant.criticalFailures() > 0
                        ? Words.count(variant.criticalFailures(), "critical failure")
                        : Words.of(variant.place()).replace('_', ' '))
                + (unresolved > 0 ? ", " + Words.number(unresolved) + " unresolved" : "");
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
