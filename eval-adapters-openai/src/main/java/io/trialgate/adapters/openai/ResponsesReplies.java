package io.trialgate.adapters.openai;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import io.trialgate.ports.Model.Finish;
import java.util.ArrayList;
import java.util.List;

/** Reads replies of Responses. */
final class ResponsesReplies {
    /** Where a message keeps the items that it was made of, since later turns have to repeat them. */
    static final String RECEIVED_ITEMS = "provider_items";

    private ResponsesReplies() {}

    /** Throws an {@link IllegalArgumentException} if the body holds no answer. */
    static Model.Reply read(Value body, int turn, Value sent) {
        String status = body.get("status").isText() ? body.get("status").text() : "completed";
        boolean cutOff = status.equals("incomplete");
        checkArgument(cutOff || status.equals("completed"), "its status is not 'completed'");
        checkArgument(cutOff || !body.get("output").items().isEmpty(), "it has no output");

        // llama.cpp calls a reply completed even when the limit ended it.
        Value limit = sent.get("max_output_tokens");
        cutOff |= limit.isNumber() && limit.equals(body.get("usage").get("output_tokens"));

        Answer answer = new Answer(turn);
        List<Value> items = new ArrayList<>();
        for (Value item : body.get("output").items()) {
            items.add(add(item, answer));
            cutOff |= item.get("status").text().equals("incomplete");
        }
        return answer.reply(
                Value.object().put(RECEIVED_ITEMS, Value.list(items)), cutOff ? Finish.CUT_OFF : Finish.COMPLETE, body);
    }

    /** Returns the item as it is to be sent back. */
    private static Value add(Value item, Answer answer) {
        checkArgument(item.get("type").isText(), "an item of its output has no type");
        switch (item.get("type").text()) {
            case "message" -> {
                if (item.get("phase").text().equals("commentary")) {
                    answer.think(item.get("content"));
                } else {
                    answer.startMessage();
                    answer.addContent(item.get("content"));
                }
            }
            case "reasoning" ->
                answer.think(item.get(item.get("content").items().isEmpty() ? "summary" : "content"));
            case "function_call" -> {
                Value function = Value.object()
                        .put("name", item.get("name"))
                        .put("arguments", item.get("arguments"))
                        .build();
                Value call = answer.call(Value.object()
                        .put("id", item.get("call_id"))
                        .put("function", function)
                        .build());
                return item.toBuilder()
                        .put("call_id", call.get("id"))
                        .put("arguments", call.get("function").get("arguments"))
                        .build();
            }
            default -> {}
        }
        return item;
    }
}
