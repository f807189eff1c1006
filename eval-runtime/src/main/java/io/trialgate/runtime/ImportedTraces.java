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
        Value provenance,
        ToolCalls toolCalls) {

    /**
     * The tool calls that were kept for replay; none unless {@link TraceImport#withTools} asked for them.
     *
     * @param tools their tools' names, which the eval must declare
     * @param withoutResult how many of them have a result that is hidden, cut short or not recorded
     * @param withPlaceholders how many of them have arguments that redaction changed
     * @param leftOut how many others had no readable arguments, or a name that no tool can have
     */
    public record ToolCalls(List<String> tools, long kept, long withoutResult, long withPlaceholders, long leftOut) {
        Value toValue() {
            return kept + leftOut == 0
                    ? Value.MISSING
                    : Value.object()
                            .put("tools", Value.from(tools))
                            .put("kept", kept)
                            .put("without_result", withoutResult)
                            .put("with_placeholders", withPlaceholders)
                            .put("left_out", leftOut)
                            .build();
        }
    }

    /** As {@code trialgate import traces --json} prints it. */
    public Value toValue() {
        return Value.object()
                .put("traces", traces)
                .put("cases", cases)
                .put("omitted", Value.from(omitted))
                .put("redacted", Value.from(redacted))
                .put("provenance", provenance)
                .put("tool_calls", toolCalls.toValue())
                .build();
    }
}
