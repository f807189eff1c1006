package io.trialgate.domain.internal.health;

import io.trialgate.domain.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a made-up target says and does, to see what the graders make of it.
 *
 * @param output missing if it is not stated
 * @param calls null if they are not stated, which is not the same as none
 */
public record Control(Value output, @Nullable List<Call> calls) {
    public Control {
        calls = calls == null ? null : List.copyOf(calls);
    }

    /** A tool call that is still to be made. */
    public record Call(String name, Value arguments) {}

    /** A control that gives this output and calls no tool. */
    public static Control saying(String text) {
        return new Control(Value.of(text), List.of());
    }

    /** The calls to make; none if they are not stated. */
    public List<Call> steps() {
        return calls == null ? List.of() : calls;
    }

    Control withOutput(Value output) {
        return new Control(output, calls);
    }

    public Control withCalls(List<Call> calls) {
        return new Control(output, calls);
    }
}
