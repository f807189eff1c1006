package io.trialgate.adapters.openai;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import io.trialgate.support.provider.ReplyBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Writes requests for Responses. */
final class ResponsesRequests {
    private ResponsesRequests() {}

    static Value write(Model.Request request, Settings settings) {
        List<Value> input = new ArrayList<>();
        boolean stored = !settings.fields().get("store").equals(Value.FALSE);
        request.messages().forEach(message -> add(message, stored, input));
        Value.Builder body = settings.fields().toBuilder()
                .put("input", Value.list(input))
                .put(
                        "tools",
                        settings.tools(
                                request,
                                tool -> typed("function", tool)
                                        .put("strict", false)
                                        .build()));
        if (!stored && settings.fields().get("include").isMissing() && needsEncryptedReasoning(request, settings)) {
            body.put("include", Value.from(List.of("reasoning.encrypted_content")));
        }
        settings.jsonSchema(request)
                .ifPresent(schema -> body.put(
                        "text",
                        settings.fields().get("text").toBuilder()
                                .put("format", typed("json_schema", schema).build())
                                .build()));
        return body.build();
    }

    /** Azure gives encrypted reasoning only when asked, and refuses that request for a model that does not reason. */
    private static boolean needsEncryptedReasoning(Model.Request request, Settings settings) {
        return !request.tools().isEmpty()
                && (settings.fields().get("reasoning").isObject()
                        || request.messages().stream()
                                .flatMap(message -> message.source().get(Message.PROVIDER_ITEMS).items().stream())
                                .anyMatch(ResponsesRequests::isReasoningReference));
    }

    /** True if the item only names reasoning that the server would have to look up. */
    private static boolean isReasoningReference(Value item) {
        return item.get("type").text().equals("reasoning")
                && item.get("encrypted_content").isAbsent()
                && item.get("content").items().isEmpty();
    }

    /** An item that keeps its id is refused without the reasoning that came before it, so the ids go too. */
    private static List<Value> withoutReasoningReferences(List<Value> items) {
        if (items.stream().noneMatch(ResponsesRequests::isReasoningReference)) {
            return items;
        }
        return items.stream()
                .filter(item -> !isReasoningReference(item))
                .map(item -> ReplyBuilder.without(item, Set.of("id")).build())
                .toList();
    }

    private static void add(Message message, boolean stored, List<Value> input) {
        Value received = message.source().get(Message.PROVIDER_ITEMS);
        if (received.isList()) {
            input.addAll(stored ? received.items() : withoutReasoningReferences(received.items()));
        } else if (message.role() == Role.TOOL) {
            Part.ToolResult result = message.parts(Part.ToolResult.class).get(0);
            input.add(typed("function_call_output")
                    .put("call_id", result.callId())
                    .put("output", content(result.content(), "input_text"))
                    .build());
        } else {
            addTurn(message, input);
        }
    }

    private static void addTurn(Message message, List<Value> input) {
        Value written = message.toValue();
        Value content = written.get("content");
        List<Value> calls = written.get("tool_calls").items();
        if (calls.isEmpty() || !(content.isAbsent() || content.equals(Value.of("")))) {
            boolean assistant = message.role() == Role.ASSISTANT;
            input.add(typed("message")
                    .put("role", message.roleName())
                    .put(
                            "content",
                            assistant
                                    ? content(Value.list(content.oneOrMany()), "output_text")
                                    : content(content, "input_text"))
                    .put("phase", written.get("phase"))
                    .build());
        }
        for (Value call : calls) {
            input.add(typed("function_call", call.get("function"))
                    .put("call_id", call.get("id"))
                    .build());
        }
    }

    private static Value content(Value content, String textType) {
        return content.isList()
                ? Value.list(content.items().stream()
                        .map(part -> part(part, textType))
                        .toList())
                : Value.of(content.isAbsent() ? "" : content.text());
    }

    private static Value part(Value part, String textType) {
        Value image = part.get("image_url");
        return switch (part.isText() ? "text" : part.get("type").text()) {
            case "text" ->
                typed(textType)
                        .put("text", part.isText() ? part : part.get("text"))
                        .build();
            case "image_url" ->
                typed("input_image")
                        .put("image_url", image.isText() ? image : image.get("url"))
                        .put("detail", "auto")
                        .put("detail", image.get("detail"))
                        .build();
            case "file" -> typed("input_file", part.get("file")).build();
            default -> part;
        };
    }

    private static Value.Builder typed(String type) {
        return Value.object().put("type", type);
    }

    private static Value.Builder typed(String type, Value fields) {
        return fields.toBuilder().put("type", type);
    }
}
