package io.trialgate.adapters.gemini;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.InlineFiles;
import io.trialgate.support.provider.ToolNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes a conversation as Gemini's {@code systemInstruction} and {@code contents}. What has no place there is refused. */
final class ContentsWriter {
    private static final Set<String> CARRIED_KEYS = Set.of("role", "content", "tool_calls", "tool_call_id");
    private static final Set<String> RESULT_KEYS = Set.of("name", "is_error");

    private final RequestParts parts;
    private final List<Value> instructions = new ArrayList<>();
    private final List<Value> contents = new ArrayList<>();
    private ToolResults results = new ToolResults(List.of(), List.of());

    private ContentsWriter(RequestParts parts) {
        this.parts = parts;
    }

    static Value.Builder write(List<Message> messages, InlineFiles files, ToolNames names) throws Failure {
        ContentsWriter written = new ContentsWriter(new RequestParts(files, names));
        int place = 0;
        try {
            for (Message message : messages) {
                place++;
                written.add(message);
            }
            written.endResults();
            checkArgument(!written.contents.isEmpty(), "no message of the user's follows it");
        } catch (IllegalArgumentException e) {
            throw Failure.environment("message " + place + " of the request cannot be sent, as " + e.getMessage())
                    .withoutRetry();
        }
        Value instruction =
                Value.object().put("parts", Value.list(written.instructions)).build();
        return Value.object()
                .put("systemInstruction", written.instructions.isEmpty() ? Value.MISSING : instruction)
                .put("contents", Value.list(written.contents));
    }

    private void add(Message message) {
        Role role = message.role();
        checkArgument(role != Role.OTHER, "its role %s is not known", Words.quote(message.roleName()));
        List<Value> received = ReplyReader.receivedParts(message);
        if (received.isEmpty()) {
            requireNoOtherKey(message);
        }
        if (role == Role.TOOL) {
            results.add(message);
        } else if (role.isInstruction()) {
            checkArgument(contents.isEmpty(), "it is a system message within the conversation; put it first");
            checkArgument(message.parts().equals(message.parts(Part.Text.class)), "a system message holds only text");
            instructions.addAll(parts.write(message));
        } else {
            endResults();
            List<Value> said = received.isEmpty() ? parts.write(message) : received;
            contents.add(content(role == Role.USER ? "user" : "model", said));
            results = new ToolResults(message.parts(Part.ToolCall.class), said);
        }
    }

    private void endResults() {
        List<Value> responses = results.toParts();
        if (!responses.isEmpty()) {
            contents.add(content("user", responses));
        }
    }

    private static void requireNoOtherKey(Message message) {
        for (Map.Entry<String, Value> field : message.toValue().fields().entrySet()) {
            String key = field.getKey();
            checkArgument(
                    CARRIED_KEYS.contains(key)
                            || field.getValue().oneOrMany().isEmpty()
                            || (RESULT_KEYS.contains(key) && message.role() == Role.TOOL),
                    "Gemini has no place for its %s",
                    Words.quote(key));
        }
    }

    private static Value content(String role, List<Value> parts) {
        return Value.object().put("role", role).put("parts", Value.list(parts)).build();
    }
}
