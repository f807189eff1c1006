package io.trialgate.store;

import io.trialgate.domain.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * How a quick segment draws its cases. It is stored before any is run, so that every worker and every later reader follows
 * the same order.
 *
 * @param forecastRun the earlier run whose scores forecast this one's; null if the baseline's do, or nothing does
 * @param stoppedByComparison whether the other variants of a comparison stop the run, and not its own rules
 */
public record QuickSampling(long seed, @Nullable String forecastRun, boolean stoppedByComparison) {
    /** Its key in a segment's context. */
    public static final String KEY = "quick";

    public Value toValue() {
        return Value.object()
                .put("seed", seed)
                .put("forecast_run", forecastRun)
                .put("among_rivals", stoppedByComparison)
                .build();
    }

    static QuickSampling from(Value json) {
        return new QuickSampling(
                Records.whole(json, "seed"),
                Records.optionalText(json, "forecast_run"),
                Value.TRUE.equals(json.get("among_rivals")));
    }
}
