package io.trialgate.pages;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Violation;
import io.trialgate.support.page.Passage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Describes the recorded call at a place: the call with its number and its violations, its result, and what it changed. */
final class CallPassages implements IntFunction<List<Passage>> {
    static final String VIOLATING = "call violating";

    private final List<ToolCall> calls;
    private final ViolatingCalls violating;

    CallPassages(List<Violation> violations, List<ToolCall> calls) {
        this.calls = calls;
        this.violating = new ViolatingCalls(violations, calls);
    }

    @Override
    public List<Passage> apply(int place) {
        ToolCall call = calls.get(place);
        String violation = violating.remark(place);
        List<Passage> found = new ArrayList<>();
        found.add(new Passage(
                        "Call", call.name() + " " + call.arguments().text(), violation.isEmpty() ? "call" : VIOLATING)
                .ofCall(place + 1)
                .remarking(violation));
        Passage result = Passage.result(call.result(), call.succeeded());
        boolean refused =
                !violation.isEmpty() && !call.succeeded() && result.text().startsWith("Error: not allowed: ");
        found.add(refused ? new Passage("Refused", result.text(), result.style()) : result);
        call.changes()
                .forEach(change -> found.add(new Passage(
                        "Changed", change.place() + " " + change.detail().text(), "result changed")));
        return found;
    }
}
