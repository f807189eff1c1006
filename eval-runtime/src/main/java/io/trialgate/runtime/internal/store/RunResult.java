package io.trialgate.runtime.internal.store;

import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.value.Value;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one sitting of a run ended. It can be derived again from the rows.
 *
 * @param stopped why it ended early; null if it finished
 * @param baseline what it was compared with, if anything
 * @param revisions the models that the provider said were answering
 */
public record RunResult(
        Instant ended, @Nullable String stopped, @Nullable String baseline, List<String> revisions, Outcome outcome) {
    Value toValue(String seal) {
        Value result = OutcomeCodec.write(
                        Records.start()
                                .put("ended", ended.toString())
                                .put("stopped", stopped)
                                .put("baseline", baseline)
                                .put("model_revisions", Value.from(revisions))
                                .put("seal", seal),
                        outcome)
                .build();
        return Records.withDigest(result);
    }

    static RunResult from(Value json) {
        Records.requireIntact(json);
        return new RunResult(
                Instant.parse(Records.text(json, "ended")),
                Records.optionalText(json, "stopped"),
                Records.optionalText(json, "baseline"),
                Records.texts(json.get("model_revisions")),
                OutcomeCodec.read(json));
    }
}
