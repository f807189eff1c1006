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
    private final Deque<ToolCall> unplaced;
    private final Function<ToolCall, List<Passage>> describeCall;

    private TurnPassages(List<ToolCall> calls, Function<ToolCall, List<Passage>> describeCall) {
        this.unplaced = new ArrayDeque<>(calls);
        this.describeCall = describeCall;
    }

    /** A call stands where the transcript has it, and otherwise before the reply. The turn's number is counted from 1. */
    static List<Passage> of(
            int number, List<Message> messages, List<ToolCall> calls, Function<ToolCall, List<Passage>> describeCall) {
        TurnPassages turn = new TurnPassages(calls, describeCall);
        int asked = messages.stream().map(Message::role).toList().lastIndexOf(Role.USER);
        for (Passage passage : Passage.turns(messages.subList(0, asked + 1))) {
            turn.passages.add(
                    passage.style().equals("asked")
                            ? new Passage("User " + number, passage.text(), "asked turn")
                            : passage);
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
            for (Passage passage : Passage.turns(List.of(Message.of(message.role(), part)))) {
                // A call that was not recorded is only the target's own word.
                passages.add(part instanceof Part.ToolCall ? new Passage("Reported", passage.text(), "call") : passage);
            }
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
