package io.trialgate.domain.release;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Another run of the same eval and target.
 *
 * @param decision null if its records cannot be read, when it may have been anything
 * @param gate the digest of its rules
 * @param demoted the suites in which it had failures, and which the candidate has made capability suites
 */
public record OtherRun(
        String id, @Nullable Decision decision, String gate, long criticalFailures, List<String> demoted) {
    /** Why it counts against a run under this gate, if it does. */
    Optional<String> objection(String candidateGate) {
        if (decision == null) {
            return Optional.of("cannot be read, and may have had a critical failure of this target");
        } else if (criticalFailures > 0) {
            return Optional.of("of the same target had " + Words.count(criticalFailures, "critical failure"));
        } else if (decision == Decision.FAIL && !gate.equals(candidateGate)) {
            return Optional.of("of the same target failed under other rules");
        } else if (decision == Decision.FAIL && !demoted.isEmpty()) {
            return Optional.of(
                    "of the same target failed before " + String.join(" and ", demoted) + " became a capability suite");
        }
        return Optional.empty();
    }
}
