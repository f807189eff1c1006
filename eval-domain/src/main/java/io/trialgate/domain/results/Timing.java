package io.trialgate.domain.results;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import java.util.List;

/** A time that is taken of each trial, and has percentiles. */
public enum Timing {
    /** The target's whole time. */
    LATENCY("latency", "latency"),
    /** The user's longest wait for an answer to begin. */
    FIRST_TOKEN("ttft", "time to first token");

    /** Every timing, in order. */
    public static final List<Timing> ALL = List.of(values());

    private final String key;
    private final String title;

    Timing(String key, String title) {
        this.key = key;
        this.title = title;
    }

    /** What the names of its metrics and fields begin with, as in {@code ttft_p95} and {@code ttft_ms}. */
    public String key() {
        return key;
    }

    /** Its name in a sentence. */
    public String title() {
        return title;
    }

    /** The trial's own time, or {@link Effort#UNTIMED}. */
    public long millis(Trial trial) {
        return this == LATENCY ? trial.effort().latencyMillis() : trial.effort().firstTokenMillis();
    }

    /** The time that a trial counts with. One that ran out of time gave no answer for all of it, and must not drop out. */
    public long countedMillis(Trial trial) {
        long own = millis(trial);
        return own < 0 && trial.effort().timedOut() ? trial.effort().latencyMillis() : own;
    }

    /** True if the target answered but the trial lacks this time. An outage or a crash needs none. */
    public boolean isLackingIn(Trial trial) {
        Status status = trial.status();
        return countedMillis(trial) < 0
                && status != Status.NOT_RUN
                && status != Status.ENVIRONMENT_ERROR
                && status != Status.TARGET_ERROR;
    }
}
