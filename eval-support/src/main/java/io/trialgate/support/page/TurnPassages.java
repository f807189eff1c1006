package io.trialgate.support.page;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Merges one turn's messages with its recorded tool calls, which the transcript of a program or a service need not hold. */
final class TurnPassages {
    private final List<Passage> passages = new ArrayList<>();
    private final Set<String> recordedIds = new HashSet<>();
    private final int number;
    private final Deque<ToolCall> unplaced;
    private final Function<ToolCall, List<Passage>> describeCall;

    private TurnPassages(int number, List<ToolCall> calls, Function<ToolCall, List<Passage>> describeCall) {
        this.number = number;
        this.unplaced = new ArrayDeque<>(calls);
        this.describeCall = describeCall;
    }

    /** A call stands where the transcript has it, and otherwise before the reply. The turn's number is counted from 1. */
    static List<Passage> of(
            int number, List<Message> messages, List<ToolCall> calls, Function<ToolCall, List<Passage>> describeCall) {
        TurnPassages turn = new TurnPassages(number, calls, describeCall);
        int asked = messages.stream().map(Message::role).toList().lastIndexOf(Role.USER);
        for (Message message : messages.subList(0, asked + 1)) {
            message.parts().forEach(part -> turn.addAsWritten(message, part));
        }
        for (int i = asked + 1; i < messages.size(); i++) {
            Message message = messages.get(i);
            if (i == messages.size() - 1
                    && message.role() == Role.ASSISTANT
                    && message.parts(Part.ToolCall.class).isEmpty()) {
                turn.placeRest();
            }
            message.parts().forEach(part -> turn.add(message, part));
        }
        turn.placeRest();
        return turn.passages;
    }

    private void add(Message message, Part part) {
        if (part instanceof Part.ToolCall call && placeRecorded(call.name())) {
            recordedIds.add(call.id());
        } else if (!(part instanceof Part.ToolResult result && recordedIds.contains(result.callId()))) {
            addAsWritten(message, part);
        }
    }

    /** Every label is one of ours, so that no role that a target makes up can pass for a grade. */
    private void addAsWritten(Message message, Part part) {
        Passage written = Passage.turn(message, part);
        if (part instanceof Part.Reasoning reasoning) {
            addUnlessEmpty(new Passage("Reasoning", reasoning.text(), "system"));
        } else if (part instanceof Part.ToolCall) {
            passages.add(new Passage("Reported", written.text(), "call"));
        } else if (written.attachment() != null) {
            passages.add(new Passage("Attached", written.text(), written.style(), written.attachment()));
        } else if (message.role() == Role.USER) {
            addUnlessEmpty(new Passage("User " + number, written.text(), "asked turn"));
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

    /** Places the recorded calls up to the next one of this tool. Returns false if there is none. */
    private boolean placeRecorded(String tool) {
        if (unplaced.stream().noneMatch(call -> call.name().equals(tool))) {
            return false;
        }
        ToolCall call;
        do {
            call = unplaced.remove();
            passages.addAll(describeCall.apply(call));
        } while (!call.name().equals(tool));
        return true;
    }

    private void placeRest() {
        while (!unplaced.isEmpty()) {
            passages.addAll(describeCall.apply(unplaced.remove()));
        }
    }
}
