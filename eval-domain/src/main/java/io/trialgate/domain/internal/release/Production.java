package io.trialgate.domain.internal.release;

import io.trialgate.domain.gate.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run beside what its eval had before.
 *
 * @param run the id of the eval's promoted run; null if it has none
 * @param baselineRules the answers of the run's baseline rules against the promoted run
 * @param droppedCriticalCases the critical cases that the eval had and now lacks, less those that were accepted before
 * @param unreadableRun the run that was promoted last, if it had other cases and can no longer be read
 */
public record Production(
        @Nullable String run,
        List<Reason> baselineRules,
        List<CaseName> droppedCriticalCases,
        @Nullable String unreadableRun) {
    public static final Production NONE = new Production(null, List.of(), List.of(), null);
}
