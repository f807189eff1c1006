package io.trialgate.support.page;

import com.google.common.collect.Lists;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.support.transcript.Transcript;
import io.trialgate.support.transcript.WaitingCalls;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds, for each call that a transcript states, its result there and the recorded call that it is. */
final class CallMatches {
    /** A call as the transcript states it. */
    static final class Stated {
        final Part.ToolCall call;
        final int message;
        Part.@Nullable ToolResult result;

        /** Its place among the recorded calls, or -1 if it was not recorded. */
        int recorded = -1;

        private Stated(Part.ToolCall call, int message) {
            this.call = call;
            this.message = message;
        }

        private ToolCall asCall() {
            return new ToolCall(
                    call.name(), Transcript.arguments(call), result == null ? Value.MISSING : result.content(), true);
        }
    }

    /** In the transcript's order. */
    final List<Stated> stated = new ArrayList<>();

    /** The places of the messages that answer a call. */
    final BitSet answers = new BitSet();

    /** The places of the recorded calls that the transcript states. */
    final BitSet matched = new BitSet();

    final List<ToolCall> recorded;
    private final List<Message> messages;

    /** No recorded call is looked for before the message at {@code first}. */
    CallMatches(List<Message> messages, List<ToolCall> recorded, int first) {
        this.messages = messages;
        this.recorded = recorded;
        pairResults();
        match(
                first,
                call -> List.of(call.name(), call.arguments(), call.result().text()));
        match(first, call -> List.of(call.name(), call.arguments()));
        // A name alone could match a call in the chat history that the case gives.
        match(Math.max(first, afterUser(messages)), ToolCall::name);
    }

    /** The place after the user's last message. */
    static int afterUser(List<Message> messages) {
        return Lists.transform(messages, Message::role).lastIndexOf(Role.USER) + 1;
    }

    /** The recorded call with its arguments in the order in which the target wrote them, which a store need not keep. */
    ToolCall asWritten(Stated each) {
        ToolCall call = recorded.get(each.recorded);
        Value written = Transcript.arguments(each.call);
        return written.equals(call.arguments())
                ? new ToolCall(call.name(), written, call.result(), call.succeeded(), call.changes())
                : call;
    }

    private void pairResults() {
        WaitingCalls waiting = new WaitingCalls();
        for (int i = 0; i < messages.size(); i++) {
            for (Part part : messages.get(i).parts()) {
                if (part instanceof Part.ToolCall call) {
                    waiting.add(call.id(), call.name(), stated.size());
                    stated.add(new Stated(call, i));
                } else if (part instanceof Part.ToolResult result) {
                    int place = waiting.answer(result).orElse(-1);
                    if (place >= 0) {
                        stated.get(place).result = result;
                        answers.set(i);
                    }
                }
            }
        }
    }

    /** Matches from the end, since what comes first in a transcript may be history. */
    private void match(int first, Function<ToolCall, Object> key) {
        Map<Object, Deque<Integer>> free = new HashMap<>();
        for (int i = matched.nextClearBit(0); i < recorded.size(); i = matched.nextClearBit(i + 1)) {
            free.computeIfAbsent(key.apply(recorded.get(i)), unused -> new ArrayDeque<>())
                    .add(i);
        }
        for (Stated each : Lists.reverse(stated)) {
            if (each.recorded < 0
                    && each.message >= first
                    && messages.get(each.message).role() == Role.ASSISTANT) {
                Deque<Integer> same = free.get(key.apply(each.asCall()));
                if (same != null && !same.isEmpty()) {
                    each.recorded = same.removeLast();
                    matched.set(each.recorded);
                }
            }
        }
    }
}
