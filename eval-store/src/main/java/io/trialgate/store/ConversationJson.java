package io.trialgate.store;

import io.trialgate.domain.Conversation;
import io.trialgate.domain.Ending;
import io.trialgate.domain.value.Value;

/** The keys that a live trial's conversation adds to its stored response. */
final class ConversationJson {
    private ConversationJson() {}

    static Value.Builder write(Conversation conversation, Value.Builder response) {
        return response.put("ending", conversation.endingValue())
                .put("stop_message", conversation.stopMessage().isEmpty() ? null : conversation.stopMessage())
                .put("replies", Values.unlessEmpty(conversation.replies(), ConversationJson::reply));
    }

    static Conversation read(Value response) {
        return new Conversation(
                Values.readList(response.get("replies"), ConversationJson::readReply),
                response.get("ending").isMissing() ? null : Records.constant(Ending.class, response, "ending"),
                response.get("stop_message").text());
    }

    private static Value reply(Conversation.Reply reply) {
        return Value.object()
                .put("output", reply.output())
                .put("retrieved", reply.retrieved())
                .put("details", reply.details())
                .put("messages_so_far", reply.messages())
                .put("tool_calls_so_far", reply.toolCalls())
                .build();
    }

    private static Conversation.Reply readReply(Value reply) {
        return new Conversation.Reply(
                reply.get("output"),
                reply.get("retrieved"),
                reply.get("details"),
                (int) Records.whole(reply, "messages_so_far"),
                (int) Records.whole(reply, "tool_calls_so_far"));
    }
}
