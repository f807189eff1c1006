package io.trialgate.runtime.internal.trial;

import com.google.common.collect.Iterators;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import java.util.Iterator;
import java.util.List;

/** Finds what a target's transcript repeats of earlier turns. Some targets report one turn, and others the whole conversation. */
final class RepeatedHistory {
    private RepeatedHistory() {}

    /**
     * How many of the reported messages come before the new turn: the target's system prompt, and messages that stand in the
     * history in the same order, up to one from the user. Whatever cannot be matched so is new, so that no call is missed.
     */
    static int length(List<Message> reported, List<Message> history) {
        int start = 0;
        while (start < reported.size() && reported.get(start).role().isInstruction()) {
            start++;
        }
        int length = start;
        Iterator<Message> earlier = history.iterator();
        for (int i = start; i + 1 < reported.size(); i++) {
            List<Object> wanted = gist(reported.get(i));
            if (!Iterators.any(earlier, each -> gist(each).equals(wanted))) {
                break;
            } else if (reported.get(i + 1).role() == Role.USER) {
                length = i + 1;
            }
        }
        return length;
    }

    /** What stays the same when a message is sent to a target and comes back in its own form. */
    private static List<Object> gist(Message message) {
        return List.of(
                message.role(),
                message.text().strip(),
                message.parts(Part.ToolCall.class).stream()
                        .map(call -> List.of(call.id(), call.name(), call.argumentsText()))
                        .toList());
    }
}
