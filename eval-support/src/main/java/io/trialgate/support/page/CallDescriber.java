package io.trialgate.support.page;

import io.trialgate.domain.ToolCall;
import java.util.List;

/** Formats a recorded tool call for display. */
@FunctionalInterface
public interface CallDescriber {
    /** The passages of the call at this place in the evidence, of which the first is the call itself. */
    List<Passage> describe(int place, ToolCall call);

    /** For calls whose places are counted from this one. */
    default CallDescriber from(int first) {
        return (place, call) -> describe(first + place, call);
    }
}
