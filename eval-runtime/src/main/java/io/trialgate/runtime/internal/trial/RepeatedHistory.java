package io.trialgate.runtime.internal.trial;

import com.google.common.collect.Iterators;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import java.util.Iterator;
import java.util.List;

/** Finds what a target's transcripts repeat of earlier turns. Some targets report one turn, and others the whole conversation. */
final class RepeatedHistory {
    private List<Message> lastReported = List.of();
    private List<Message> lastAsked = List.of();

    /**
     * How many of the messages that a turn reported come before that turn. Whatever cannot be matched is new, so that no call is
     * missed. System messages are passed over, since some targets write a new one for each turn.
     *
     * @param asked the user's side of this turn
     * @param history the conversation before it
     */
    int repeatedIn(List<Message> reported, List<Message> asked, List<Message> history) {
        int repeated = history.isEmpty() ? 0 : Math.max(inHistory(reported, history), inLastReport(reported, asked));
        lastReported = reported;
        lastAsked = asked;
        return repeated;
    }

    /** The messages that stand in the history in the same order, up to one from the user. */
    private static int inHistory(List<Message> reported, List<Message> history) {
        int repeated = 0;
        Iterator<Message> earlier = history.iterator();
        for (int i = 0; i < reported.size(); i++) {
            Message message = reported.get(i);
            repeated = message.role() == Role.USER ? i : repeated;
            List<Object> wanted = gist(message);
            if (!message.role().isInstruction()
                    && !Iterators.any(earlier, each -> gist(each).equals(wanted))) {
                break;
            }
        }
        return repeated;
    }

    /** All of the last turn's report, if this one goes on from it, or is the same although it shows the user asking otherwise. */
    private int inLastReport(List<Message> reported, List<Message> asked) {
        int length = lastReported.size();
        if (reported.size() < length || !gists(reported.subList(0, length)).equals(gists(lastReported))) {
            return 0;
        }
        boolean showsUser = reported.stream().anyMatch(each -> each.role() == Role.USER);
        boolean stale = showsUser && !gists(asked).equals(gists(lastAsked));
        // A report of one turn that begins like the last one goes on with the assistant, and a whole conversation with
        // the user.
        boolean goesOn =
                reported.size() > length && (!showsUser || reported.get(length).role() != Role.ASSISTANT);
        return stale || goesOn ? length : 0;
    }

    private static List<List<Object>> gists(List<Message> messages) {
        return messages.stream().map(RepeatedHistory::gist).toList();
    }

    /** What stays the same when a message is sent to a target and comes back in its own form. */
    private static List<Object> gist(Message message) {
        return List.of(
                message.role(),
                message.role().isInstruction() ? "" : message.text().strip(),
                message.parts(Part.ToolCall.class).stream()
                        .map(call -> List.of(call.id(), call.name(), call.argumentsText()))
                        .toList());
    }
}
