package io.trialgate.domain.gate;

import io.trialgate.domain.agreement.Calibration;
import io.trialgate.domain.agreement.Correction;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A judge of one suite, and what was known of it when the run was decided.
 *
 * @param decides whether the decision rests on it: it is required, or a rule reads its verdicts
 * @param calibrations all that were stored under its digest, oldest first; the last one counts
 * @param correction of its pass rate in this suite; null if it has no calibration
 */
public record JudgeResult(
        String suite,
        String grader,
        String digest,
        boolean decides,
        List<Calibration> calibrations,
        @Nullable Correction correction) {
    public JudgeResult {
        calibrations = List.copyOf(calibrations);
    }

    public Optional<Calibration> calibration() {
        return calibrations.isEmpty() ? Optional.empty() : Optional.of(calibrations.get(calibrations.size() - 1));
    }

    public List<Calibration> earlier() {
        return calibrations.subList(0, Math.max(0, calibrations.size() - 1));
    }
}
