package io.trialgate.langchain4j.internal;

import com.google.common.base.Strings;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tool calls that an application's models asked for in one turn, with their results. Thread-safe. */
final class ToolLog {
    private final List<Entry> entries = new ArrayList<>();

    private static final class Entry {
        private final ToolExecutionRequest request;
        private Value result = Value.MISSING;
        private boolean succeeded;

        Entry(ToolExecutionRequest request) {
            this.request = request;
        }
    }

    synchronized void asked(List<ToolExecutionRequest> requests) {
        requests.forEach(request -> entries.add(new Entry(request)));
    }

    /** Gives a result to the first call that waits for it. Some providers' calls have no id. */
    synchronized void answered(@Nullable String id, String tool, @Nullable String result, boolean succeeded) {
        entries.stream()
                .filter(entry -> entry.result.isMissing()
                        && Objects.equals(entry.request.id(), id)
                        && entry.request.name().equals(tool))
                .findFirst()
                .ifPresent(entry -> {
                    entry.result = Value.of(Strings.nullToEmpty(result));
                    entry.succeeded = succeeded;
                });
    }

    synchronized List<ToolCall> calls() {
        return entries.stream()
                .map(entry -> new ToolCall(
                        entry.request.name(), RecordedCall.arguments(entry.request), entry.result, entry.succeeded))
                .toList();
    }

    /** Each call, followed by its result. */
    synchronized List<Message> messages() {
        List<Message> messages = new ArrayList<>();
        for (Entry entry : entries) {
            String id = Objects.requireNonNullElse(entry.request.id(), "call_" + messages.size());
            String name = entry.request.name();
            messages.add(Message.of(
                    Role.ASSISTANT, new Part.ToolCall(id, name, RecordedCall.arguments(entry.request), false)));
            if (!entry.result.isMissing()) {
                messages.add(Message.of(Role.TOOL, new Part.ToolResult(id, name, entry.result, !entry.succeeded)));
            }
        }
        return messages;
    }
}
