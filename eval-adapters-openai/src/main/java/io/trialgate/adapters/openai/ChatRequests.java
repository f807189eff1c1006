package io.trialgate.adapters.openai;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import io.trialgate.support.provider.ReplyBuilder;
import java.util.Set;

/** Writes requests for Chat Completions. */
final class ChatRequests {
    private ChatRequests() {}

    static Value write(Model.Request request, Settings settings) {
        Value.Builder body = settings.fields().toBuilder()
                .put(
                        "messages",
                        Value.list(request.messages().stream()
                                .map(Message::toValue)
                                .map(ChatRequests::asReceived)
                                .toList()))
                .put("tools", settings.tools(request, tool -> tagged("function", tool)));
        settings.jsonSchema(request).ifPresent(schema -> body.put("response_format", tagged("json_schema", schema)));
        return body.build();
    }

    private static Value asReceived(Value message) {
        Value content = message.get(ChatReplies.RECEIVED_CONTENT);
        return content.isMissing()
                ? message
                : ReplyBuilder.without(message, Set.of(ChatReplies.RECEIVED_CONTENT))
                        .put("content", content)
                        .build();
    }

    private static Value tagged(String type, Value content) {
        return Value.object().put("type", type).put(type, content).build();
    }
}
