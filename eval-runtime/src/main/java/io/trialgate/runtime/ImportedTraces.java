package io.trialgate.runtime;

import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Map;

/**
 * What an import did.
 *
 * @param omitted how many traces gave no case, by reason
 * @param omissions the same, as phrases
 * @param redacted how many different values were replaced, by kind
 * @param provenance what to give as the suite's {@code provenance}
 */
public record ImportedTraces(
        long traces,
        long cases,
        Map<String, Long> omitted,
        List<String> omissions,
        Map<String, Long> redacted,
        Value provenance) {

    public Value toValue() {
        return Value.object()
                .put("traces", traces)
                .put("cases", cases)
                .put("omitted", Value.from(omitted))
                .put("redacted", Value.from(redacted))
                .put("provenance", provenance)
                .build();
    }
}
