package io.trialgate.runtime.internal.store;

import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.value.Value;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How one sitting of a run ended. It can be derived again from the rows.
 *
 * @param stopped why it ended early; null if it finished
 * @param baseline what it was compared with, if anything
 */
public record RunResult(
        Instant ended, @Nullable String stopped, @Nullable String baseline, Outcome outcome) {
    Value toValue(String seal) {
        return OutcomeCodec.write(
                        Records.start()
                                .put("ended", ended.toString())
                                .put("stopped", stopped)
                                .put("baseline", baseline)
                                .put("seal", seal),
                        outcome)
                .build();
    }

    static RunResult from(Value json) {
        return new RunResult(
                Instant.parse(Records.text(json, "ended")),
                Records.optionalText(json, "stopped"),
                Records.optionalText(json, "baseline"),
                OutcomeCodec.read(json));
    }
}
