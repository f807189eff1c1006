package io.trialgate.domain.internal.release;

import io.trialgate.domain.gate.Reason;
import java.util.List;

/**
 * Everything that is known of a build, from which {@link PromotionRule} decides.
 *
 * @param otherRuns oldest first
 * @param pool the answers of the candidate's rules over its trials and those of the {@link OtherRun#isPooled pooled} runs
 * @param revocations who revoked the build and why, a phrase for each time
 */
public record BuildRecord(
        Candidate candidate,
        List<OtherRun> otherRuns,
        List<Reason> pool,
        List<String> revocations,
        Production production,
        Soundness soundness) {}
