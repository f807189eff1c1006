package io.trialgate.domain.results;

import io.trialgate.domain.Trial;
import io.trialgate.domain.internal.statistics.Histogram;
import java.math.BigDecimal;

/** One {@link Timing} of many trials. */
public final class Times {
    private final Timing timing;
    private final Histogram millis = new Histogram();
    private boolean measured;
    private long untimed;

    /** Starts with no trials. */
    public Times(Timing timing) {
        this.timing = timing;
    }

    /** Counts one trial. */
    public void add(Trial trial) {
        long counted = timing.countedMillis(trial);
        if (counted >= 0) {
            millis.add(counted);
            measured |= timing.millis(trial) >= 0;
        } else if (timing.isLackingIn(trial)) {
            untimed++;
        }
    }

    /** Adds the trials that the other has counted. */
    public void merge(Times other) {
        millis.merge(other.millis);
        measured |= other.measured;
        untimed += other.untimed;
    }

    /** Which time it is. */
    public Timing timing() {
        return timing;
    }

    /** True if some trial has this time of its own. */
    public boolean isMeasured() {
        return measured;
    }

    /** In milliseconds; only if it {@link #isMeasured}. */
    public BigDecimal percentile(int percent) {
        // A whole percent lies a whole number of hundredths between two times, so nothing is rounded.
        return millis.percentile(percent).rounded(2);
    }

    /** How many trials should have this time, and lack it. */
    public long untimed() {
        return untimed;
    }
}
