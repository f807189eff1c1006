package io.trialgate.support.transcript;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.text.BoundedPattern;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs the tool calls of a transcript with their results. */
final class CallLog {
    /** The place of a call that a simulated user made: it has a result, but is not the target's doing. */
    private static final int NOT_LOGGED = -1;

    private final @Nullable BoundedPattern toolError;
    private final List<ToolCall> calls = new ArrayList<>();
    private final WaitingCalls waiting = new WaitingCalls();

    private CallLog(@Nullable BoundedPattern toolError) {
        this.toolError = toolError;
    }

    /** The assistant's calls, each with its result. */
    static List<ToolCall> of(List<Message> messages, @Nullable BoundedPattern toolError) {
        CallLog log = new CallLog(toolError);
        for (Message message : messages) {
            for (Part part : message.parts()) {
                if (part instanceof Part.ToolCall call) {
                    log.request(call, message.role() == Role.ASSISTANT);
                } else if (part instanceof Part.ToolResult result) {
                    log.answer(result);
                }
            }
        }
        return log.calls;
    }

    private void request(Part.ToolCall call, boolean byAssistant) {
        waiting.add(call.id(), byAssistant ? call.name() : "", byAssistant ? calls.size() : NOT_LOGGED);
        if (byAssistant) {
            calls.add(unanswered(call));
        }
    }

    static ToolCall unanswered(Part.ToolCall call) {
        return new ToolCall(call.name(), CallReader.parsedArguments(call), Value.MISSING, !call.failed());
    }

    private void answer(Part.ToolResult result) {
        if (result.callId().isEmpty() && waiting.hasTooManyWithoutId()) {
            throw new IllegalArgumentException(
                    "more than the limit of 2,000 calls with no id wait for a result; give them ids");
        }
        int place = waiting.answer(result)
                .orElseThrow(() -> new IllegalArgumentException(
                        "a tool result answers no call: none is waiting with the id " + Words.quote(result.callId())));
        if (place != NOT_LOGGED) {
            ToolCall call = calls.get(place);
            boolean succeeded = call.succeeded() && !result.failed() && !looksFailed(result.content());
            calls.set(place, new ToolCall(call.name(), call.arguments(), result.content(), succeeded));
        }
    }

    private boolean looksFailed(Value result) {
        try {
            return toolError != null && toolError.isFoundIn(result.text());
        } catch (Failure e) {
            throw new IllegalArgumentException("tool_error: " + e.getMessage(), e);
        }
    }
}
