package io.trialgate.pages;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Violation;
import io.trialgate.support.page.CallDescriber;
import io.trialgate.support.page.Passage;
import java.util.ArrayList;
import java.util.List;

/** Describes a recorded call: the call with its number and its violations, its result, and what it changed. */
final class CallPassages implements CallDescriber {
    static final String VIOLATING = "call violating";

    private final ViolatingCalls violating;

    CallPassages(List<Violation> violations, List<ToolCall> calls) {
        this.violating = new ViolatingCalls(violations, calls);
    }

    @Override
    public List<Passage> describe(int place, ToolCall call) {
        String violation = violating.remark(place);
        List<Passage> found = new ArrayList<>();
        found.add(Passage.data("Call", call.name(), call.arguments(), violation.isEmpty() ? "call" : VIOLATING)
                .ofCall(place + 1)
                .remarking(violation));
        Passage result = Passage.result(call.result(), call.succeeded());
        boolean refused =
                !violation.isEmpty() && !call.succeeded() && result.text().startsWith("Error: not allowed: ");
        found.add(refused ? new Passage("Refused", result.text(), result.style()) : result);
        call.changes()
                .forEach(change ->
                        found.add(Passage.data("Changed", change.place(), change.detail(), "result changed")));
        return found;
    }
}
