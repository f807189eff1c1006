package io.trialgate.support.page;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Merges messages with the recorded tool calls, which a transcript need not hold. Each call comes once, with its result
 * after it: where the transcript has it, and otherwise before the reply.
 */
public final class TurnPassages {
    private final List<Passage> passages = new ArrayList<>();
    private final String user;
    private final CallMatches matches;
    private final Iterator<CallMatches.Stated> stated;
    private final CallDescriber describeCall;
    private int passedOver;

    private TurnPassages(String user, CallMatches matches, CallDescriber describeCall) {
        this.user = user;
        this.matches = matches;
        this.stated = matches.stated.iterator();
        this.describeCall = describeCall;
    }

    /** A whole transcript. {@code describeCall} is given a place in {@code calls}. */
    public static List<Passage> of(List<Message> messages, List<ToolCall> calls, CallDescriber describeCall) {
        return new TurnPassages("User", new CallMatches(messages, calls, 0), describeCall).merge(messages);
    }

    /** One turn of a conversation, counted from 1. */
    static List<Passage> ofTurn(int number, List<Message> messages, List<ToolCall> calls, CallDescriber describeCall) {
        CallMatches matches = new CallMatches(messages, calls, CallMatches.afterUser(messages));
        return new TurnPassages("User " + number, matches, describeCall).merge(messages);
    }

    private List<Passage> merge(List<Message> messages) {
        int calls = matches.recorded.size();
        for (int i = 0; i < messages.size(); i++) {
            Message message = messages.get(i);
            int together = message.parts(Part.ToolCall.class).size();
            if (i == messages.size() - 1 && message.role() == Role.ASSISTANT && together == 0) {
                addUnstated(calls);
            }
            for (Part part : message.parts()) {
                if (part instanceof Part.ToolCall) {
                    addCall(stated.next(), together > 1 ? "one of " + together + " in parallel" : "");
                } else if (!matches.answers.get(i)) {
                    addAsWritten(message, part);
                }
            }
        }
        addUnstated(calls);
        return passages;
    }

    private void addCall(CallMatches.Stated each, String remark) {
        if (each.recorded >= 0) {
            addUnstated(each.recorded);
            addRecorded(each.recorded, matches.asWritten(each), remark);
            return;
        }
        passages.add(Passage.data("Reported", each.call.name(), each.call.arguments(), "call")
                .remarking(remark));
        Part.ToolResult result = each.result;
        if (result != null) {
            passages.add(Passage.result(result.content(), !result.failed() && !each.call.failed()));
        }
    }

    /** Adds the recorded calls before this place that the transcript does not state. */
    private void addUnstated(int before) {
        for (; passedOver < before; passedOver++) {
            if (!matches.matched.get(passedOver)) {
                addRecorded(
                        passedOver,
                        matches.recorded.get(passedOver),
                        matches.stated.isEmpty() ? "" : "not in the transcript");
            }
        }
    }

    private void addRecorded(int place, ToolCall call, String remark) {
        List<Passage> described = describeCall.describe(place, call);
        passages.add(described.get(0).remarking(remark));
        passages.addAll(described.subList(1, described.size()));
    }

    /** Every label is one of ours, so that no role that a target makes up can pass for a grade. */
    private void addAsWritten(Message message, Part part) {
        Passage written = Passage.turn(message, part);
        if (part instanceof Part.Reasoning reasoning) {
            addUnlessEmpty(new Passage("Reasoning", reasoning.text(), "system"));
        } else if (written.attachment() != null) {
            passages.add(Passage.of("Attached", written.attachment()));
        } else if (part instanceof Part.ToolResult result) {
            passages.add(Passage.result(result.content(), !result.failed()).remarking("answers no call"));
        } else if (message.role() == Role.USER) {
            addUnlessEmpty(new Passage(user, written.text(), "asked turn"));
        } else if (message.role() == Role.OTHER) {
            passages.add(new Passage("Other", written.label() + ": " + written.text(), written.style()));
        } else {
            addUnlessEmpty(written);
        }
    }

    private void addUnlessEmpty(Passage passage) {
        if (!passage.text().isEmpty()) {
            passages.add(passage);
        }
    }
}
