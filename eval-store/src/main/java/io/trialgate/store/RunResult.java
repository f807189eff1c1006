package io.trialgate.store;

import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.value.Value;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one segment of a run ended. It can be derived again from the rows.
 *
 * @param stopped why it ended early; null if it finished
 * @param baseline what it was compared with, if anything
 * @param baselineVersion a digest of that baseline as it was then
 * @param revisions of this segment and those before it
 * @param notes what the trials so far show of the run as a whole, which a resume may withdraw
 */
public record RunResult(
        Instant ended,
        @Nullable String stopped,
        @Nullable String baseline,
        @Nullable String baselineVersion,
        ModelRevisions revisions,
        Outcome outcome,
        List<String> notes) {
    /** Why a run with no result has not ended. */
    public static final String UNFINISHED = "it is still running, or its process died";

    public static final String CANCELLED = "it was cancelled";

    /** Stored in place of the reason for stopping, which has a blob of its own. */
    static final String REASON_PURGED = "its reason for stopping was purged";

    /** True if it neither was stopped nor left out cases that its decision did not need. */
    public boolean ranToTheEnd() {
        return stopped == null && !outcome.isEarly();
    }

    RunResult stoppedBecause(String why) {
        return new RunResult(ended, why, baseline, baselineVersion, revisions, outcome, notes);
    }

    byte[] toBytes(String seal) {
        Value.Builder json = Records.start()
                .put("ended", ended.toString())
                .put("stopped", stopped)
                .put("baseline", baseline)
                .put("baseline_version", baselineVersion)
                .put("model_revisions", Value.from(revisions.target()))
                .put("judge_revisions", Value.from(revisions.judges()))
                .put("notes", Values.unlessEmpty(notes, Value::of))
                .put("seal", seal);
        return Records.bytesWithDigest(OutcomeCodec.write(json, outcome));
    }

    static RunResult from(Value json) {
        Records.requireIntact(json);
        return new RunResult(
                Instant.parse(Records.text(json, "ended")),
                Records.optionalText(json, "stopped"),
                Records.optionalText(json, "baseline"),
                Records.optionalText(json, "baseline_version"),
                new ModelRevisions(
                        Records.texts(json.get("model_revisions")), Records.texts(json.get("judge_revisions"))),
                OutcomeCodec.read(json),
                Records.texts(json.get("notes")));
    }
}
