package io.trialgate.support.transcript;

import io.trialgate.domain.value.Value;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Why a model stopped writing, with the names that servers give each reason. */
public enum StopReason {
    ANSWERED("stop", "eos", "eos_token", "end_turn", "stop_sequence", "complete", "completed"),
    CALLED_TOOLS("tool_calls", "tool_call", "tool-calls", "tool_use", "tool_execution", "function_call"),
    TOKEN_LIMIT("length", "max_tokens", "max_output_tokens"),
    CONTEXT_FULL("model_length", "model_context_window_exceeded"),
    FILTERED("content_filter", "safety", "recitation", "prohibited_content", "refusal"),
    MALFORMED_CALL("function_call_filter", "malformed_function_call", "unexpected_tool_call"),
    SERVER_GAVE_UP("error", "abort", "insufficient_system_resource");

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<String> names;

    StopReason(String... names) {
        this.names = Set.of(names);
    }

    /** Empty if the reason is not known. Gemini adds a detail after a colon, as in {@code content_filter: RECITATION}. */
    public static Optional<StopReason> find(Value stated) {
        String name = stated.text().toLowerCase(Locale.ROOT).replaceFirst("(?s)(?<=_filter):.*", "");
        return Stream.of(values()).filter(reason -> reason.names.contains(name)).findFirst();
    }

    /**
     * The one that counts where a stream states two reasons. A router may say "stop" in its last event after "length", and
     * a filter may object after "stop". The earlier one is absent until there is one.
     */
    public static Value worse(Value earlier, Value later) {
        return earlier.isAbsent()
                        || find(earlier).filter(StopReason::isComplete).isPresent()
                        || (find(earlier).equals(Optional.of(TOKEN_LIMIT))
                                && find(later)
                                        .filter(StopReason::leavesAnAnswer)
                                        .isEmpty())
                ? later
                : earlier;
    }

    /** True if the model itself chose to stop. */
    public boolean isComplete() {
        return this == ANSWERED || this == CALLED_TOOLS;
    }

    /** True if what was written can be graded, even if it was cut short. */
    boolean leavesAnAnswer() {
        return isComplete() || this == TOKEN_LIMIT;
    }
}
