package io.trialgate.domain;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;

/**
 * A fault that a case injects into a tool.
 *
 * @param call which call of that tool meets it, from 1; calls that are refused do not count
 */
public record ToolFault(String tool, Kind kind, int call) {
    private static final List<String> KEYS = List.of("tool", "kind", "call");

    /** What goes wrong. */
    public enum Kind {
        /** The tool does nothing, and says that it failed. */
        ERROR,
        /** The tool does its work, and the target is told only that it timed out. */
        TIMEOUT
    }

    public ToolFault {
        checkArgument(!tool.isBlank(), "a fault needs a 'tool'");
        checkArgument(call >= 1, "a fault's 'call' is a whole number from 1");
    }

    /** Reads {@code {tool, kind, call}}, where the call defaults to the first. Throws {@link IllegalArgumentException}. */
    public static ToolFault from(Value fault) {
        fault.fields()
                .keySet()
                .forEach(key -> checkArgument(KEYS.contains(key), Words.unknown("key of a fault", key, KEYS)));
        Value call = fault.get("call");
        return new ToolFault(
                fault.get("tool").text(),
                Words.requireConstant(
                        Kind.class, "kind of fault", fault.get("kind").text()),
                call.isAbsent() ? 1 : requireNonNullElse(Ints.tryParse(call.text()), 0));
    }

    Value toValue() {
        return Value.object()
                .put("tool", tool)
                .put("kind", Words.of(kind))
                .put("call", call)
                .build();
    }
}
