package io.trialgate.store;

import io.trialgate.domain.gate.Decision;
import java.util.List;
import java.util.Map;

/**
 * What is kept of a pruned run that still counts against its build, or shows which critical cases its eval had.
 *
 * @param digests those of its manifest's parts
 * @param failed true if it failed, or had failing trials and did not pass
 * @param overturned true if it once failed, and was then decided otherwise
 * @param revisions the models that answered in it
 */
public record PrunedRun(
        String run,
        String eval,
        Map<String, String> digests,
        Decision decision,
        boolean failed,
        long criticalFailures,
        boolean overturned,
        boolean tried,
        boolean regrade,
        List<String> revisions,
        List<CriticalCase> criticalCases) {

    /**
     * A critical case, with none of its text.
     *
     * @param content the fingerprint of its content
     */
    public record CriticalCase(String suite, String id, String content, boolean failed) {}
}
