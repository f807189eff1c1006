package io.trialgate.domain.results;

import io.trialgate.domain.Trial;
import io.trialgate.domain.statistics.Histogram;
import io.trialgate.domain.value.Words;

/** One {@link Timing} of many trials. */
public final class Times {
    private final Timing timing;
    private final Histogram millis = new Histogram();
    private boolean measured;
    private long untimed;

    public Times(Timing timing) {
        this.timing = timing;
    }

    public void add(Trial trial) {
        long counted = timing.countedMillis(trial);
        if (counted >= 0) {
            millis.add(counted);
            measured |= timing.millis(trial) >= 0;
        } else if (timing.isLackingIn(trial)) {
            untimed++;
        }
    }

    void merge(Times other) {
        millis.merge(other.millis);
        measured |= other.measured;
        untimed += other.untimed;
    }

    public Timing timing() {
        return timing;
    }

    /** True if some trial has this time of its own. */
    public boolean isMeasured() {
        return measured;
    }

    /** In milliseconds; only if it {@link #isMeasured}. */
    public double percentile(int percent) {
        return millis.percentile(percent).toDouble();
    }

    Measurement read(Metric metric) {
        if (!measured) {
            return Measurement.unmeasured(timing.whyUnmeasured);
        }
        Measurement timed = Measurement.exactly(millis.percentile(metric.percentile()));
        return untimed == 0 ? timed : timed.lacking("no time is known for " + Words.count(untimed, "trial"), false);
    }
}
