package io.trialgate.runtime.internal.run;

import io.trialgate.domain.results.Baseline;
import io.trialgate.ports.RunListener;
import java.math.BigDecimal;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How one run is to go. None of it changes the manifest. */
public record RunSettings(Selection selection, int concurrency, @Nullable BaselineSource baseline, boolean cache,
        @Nullable BigDecimal maxCost, RunListener listener) {
    /** A baseline, read only when it is needed, since it can be large. */
    public record BaselineSource(String name, Supplier<Baseline> scores) {}
}
