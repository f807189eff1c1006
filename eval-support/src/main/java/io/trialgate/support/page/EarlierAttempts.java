package io.trialgate.support.page;

import io.trialgate.domain.Evidence;
import io.trialgate.domain.Response;
import io.trialgate.domain.ToolCall;
import java.util.ArrayList;
import java.util.List;

/** The attempts of a trial before its last, of which only the calls are kept. */
public final class EarlierAttempts {
    private EarlierAttempts() {}

    /** How many of the evidence's tool calls they made. Those come first. */
    public static int calls(Evidence evidence) {
        int last = evidence.said().map(Response::toolCalls).map(List::size).orElse(0);
        return Math.max(0, evidence.toolCalls().size() - last);
    }

    /** Their calls under a note; empty if they made none. */
    public static List<Passage> of(Evidence evidence, CallDescriber describeCall) {
        List<Passage> passages = new ArrayList<>();
        int calls = calls(evidence);
        if (calls > 0) {
            passages.add(
                    evidence.said().isPresent()
                            ? new Passage("Retried", "An earlier attempt made the calls below.", "note turn")
                            : new Passage(
                                    "Unfinished", "No attempt finished. They made the calls below.", "note turn"));
        }
        List<ToolCall> all = evidence.toolCalls();
        for (int place = 0; place < calls; place++) {
            passages.addAll(describeCall.describe(place, all.get(place)));
        }
        return passages;
    }
}
