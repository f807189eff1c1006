package io.trialgate.runtime;

import io.trialgate.domain.Status;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The trials that a {@link TrialQuery} found. The counts leave aside its status, {@code critical} and {@code regressed}, so each says
 * what that choice would find.
 *
 * @param statuses how many trials have each status
 * @param critical how many are critical failures
 * @param regressed how many are of regressed cases
 * @param unmarkedRegressions how many regressed cases the run's outcome counts and cannot name, since its baseline is a file, is
 *     gone or has changed
 * @param unsearched how many trials a search of text has yet to read; the same query goes on with them
 */
public record TrialMatches(
        Page<ListedTrial> page,
        Map<Status, Long> statuses,
        long critical,
        long regressed,
        long unmarkedRegressions,
        long unsearched) {
    public TrialMatches {
        statuses = Map.copyOf(statuses);
    }

    /** How many trials have one of these statuses. */
    public long count(Predicate<Status> wanted) {
        return statuses.entrySet().stream()
                .filter(each -> wanted.test(each.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }
}
