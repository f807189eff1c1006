package io.trialgate.domain.internal.release;

import io.trialgate.domain.gate.JudgeResult;
import io.trialgate.domain.health.Check;
import java.util.List;

/**
 * What says whether a run's evidence can be trusted.
 *
 * @param cached true if any reply of the target came from the cache
 * @param findings the kinds of finding that the latest check of its cases and graders left open
 * @param judges its judges, with the calibrations that are stored now
 * @param judgeRevisions the models that judged it
 */
public record Soundness(boolean cached, List<Check> findings, List<JudgeResult> judges, List<String> judgeRevisions) {
    public static final Soundness NO_DOUBT = new Soundness(false, List.of(), List.of(), List.of());
}
