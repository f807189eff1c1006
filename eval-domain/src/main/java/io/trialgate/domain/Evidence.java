package io.trialgate.domain;

import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was observed in a trial. It holds text, so it is stored apart from grades and can be deleted without them.
 *
 * @param response null if the target gave none
 * @param faults why each request or attempt that did not finish did not, oldest first
 * @param notes what a model disclosed beside its answer: {@code model_revision}, {@code reasoning}, a {@code finish}
 *     other than complete, and whether the reply was {@code cached}; whether a secret was {@code redacted} from the
 *     response; and with served tools, {@link #UNFINISHED_CALLS} and the {@code other_changes} that no call made
 */
public record Evidence(@Nullable Response response, List<String> faults, Value notes) {
    public static final Evidence NONE = new Evidence(null, List.of(), Value.MISSING);

    /** The note that holds the tool calls of attempts that gave no response. */
    public static final String UNFINISHED_CALLS = "unfinished_tool_calls";

    public Evidence {
        faults = List.copyOf(faults);
    }

    public static Evidence of(Response response) {
        return new Evidence(response, List.of(), Value.MISSING);
    }

    /** Every tool call that was observed, in attempts that did not finish too. */
    public List<ToolCall> toolCalls() {
        List<ToolCall> last = response == null ? null : response.toolCalls();
        return Stream.concat(
                        notes.get(UNFINISHED_CALLS).items().stream().map(ToolCall::from),
                        last == null ? Stream.<ToolCall>of() : last.stream())
                .toList();
    }
}
