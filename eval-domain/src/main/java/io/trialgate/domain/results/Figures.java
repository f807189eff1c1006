package io.trialgate.domain.results;

import io.trialgate.domain.Status;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The results of a suite, or of one tag or grader in it.
 * @param clusters how many independent observations the cases are; as many as there are cases, unless some are related
 * @param trials a count for every status
 * @param metrics by name, in the order to show them; a metric that was not measured is absent
 */
public record Figures(long cases, long clusters, Map<Status, Long> trials, Map<String, Estimate> metrics) {
    public Figures {
        trials = Collections.unmodifiableMap(new TreeMap<>(trials));
        metrics = Collections.unmodifiableMap(new LinkedHashMap<>(metrics));
    }

    /** How many trials ended with this status. */
    public long count(Status status) {
        return trials.getOrDefault(status, 0L);
    }

    /** How many trials were planned. */
    public long trialCount() {
        return trials.values().stream().mapToLong(Long::longValue).sum();
    }

    /** A metric such as {@code pass_rate} or {@code cost}; empty if it was not measured. */
    public Optional<Estimate> metric(String name) {
        return Optional.ofNullable(metrics.get(name));
    }
}
