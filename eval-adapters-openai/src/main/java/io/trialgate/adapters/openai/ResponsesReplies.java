package io.trialgate.adapters.openai;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.provider.ReplyBuilder;
import io.trialgate.support.transcript.PartReader;
import io.trialgate.support.transcript.StopReason;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads replies of Responses. */
final class ResponsesReplies {

    /** Items of work that the provider did itself, with no effect outside it. Any other item could have effects that nothing checks. */
    private static final Set<String> PROVIDER_WORK =
            Set.of("web_search_call", "file_search_call", "code_interpreter_call", "mcp_list_tools", "compaction");

    private static final Set<StopReason> CUT_SHORT =
            Set.of(StopReason.TOKEN_LIMIT, StopReason.CONTEXT_FULL, StopReason.FILTERED);

    private ResponsesReplies() {}

    /** Throws an {@link IllegalArgumentException} if the body is garbled or unfinished, so that asking again may help. */
    static Model.Reply read(Value body, int turn, Value sent) throws Failure {
        StopReason reason = stopReason(body, sent);
        checkArgument(!reason.isComplete() || !body.get("output").items().isEmpty(), "it has no output");

        ReplyBuilder builder = new ReplyBuilder(turn);
        List<Value> items = new ArrayList<>();
        for (Value item : body.get("output").items()) {
            items.add(add(item, builder));
            Value status = item.get("status");
            if (reason.isComplete() && status.text().equals("incomplete")) {
                reason = StopReason.TOKEN_LIMIT;
            }
            checkArgument(
                    !reason.isComplete()
                            || status.isAbsent()
                            || status.text().equals("completed")
                            || PROVIDER_WORK.contains(item.get("type").text()),
                    "an item of its output is not completed");
        }
        return builder.reply(
                Value.object().put(Message.PROVIDER_ITEMS, Value.list(items)),
                reason,
                body.get("usage"),
                body.get("model"));
    }

    private static StopReason stopReason(Value body, Value sent) throws Failure {
        String status = body.get("status").text();
        checkArgument(status.equals("completed") || status.equals("incomplete"), "its status is not 'completed'");
        Value stated = body.at("/incomplete_details/reason");
        if (!stated.isAbsent() && !stated.text().isBlank()) {
            return StopReason.find(stated)
                    .filter(reason -> CUT_SHORT.contains(reason))
                    .orElseThrow(() -> ReplyBuilder.unknown("reason for being incomplete", stated.text()));
        }
        // llama.cpp calls a reply completed even when the limit ended it.
        Value limit = sent.get("max_output_tokens");
        if (limit.isNumber() && limit.equals(body.get("usage").get("output_tokens"))) {
            return StopReason.TOKEN_LIMIT;
        }
        checkArgument(status.equals("completed"), "it is incomplete, and does not say why");
        return StopReason.ANSWERED;
    }

    /** Returns the item as it is to be sent back. */
    private static Value add(Value item, ReplyBuilder builder) throws Failure {
        checkArgument(item.get("type").isText(), "an item of its output has no type");
        String type = item.get("type").text();
        switch (type) {
            case "message" -> addMessage(item, builder);
            case "reasoning" -> builder.addReasoning(PartReader.reasoning(item));
            case "function_call" -> {
                Value function = Value.object()
                        .put("name", item.get("name"))
                        .put("arguments", item.get("arguments"))
                        .build();
                Value call = builder.call(Value.object()
                        .put("id", item.get("call_id"))
                        .put("function", function)
                        .build());
                return item.toBuilder()
                        .put("call_id", call.get("id"))
                        .put("arguments", call.get("function").get("arguments"))
                        .build();
            }
            default -> {
                if (!PROVIDER_WORK.contains(type)) {
                    throw ReplyBuilder.unknown("item", type);
                }
            }
        }
        return item;
    }

    private static void addMessage(Value item, ReplyBuilder builder) throws Failure {
        Value phase = item.get("phase");
        if (phase.text().equals("commentary")) {
            builder.addReasoning(PartReader.reasoning(item));
        } else if (phase.isAbsent() || phase.text().equals("final_answer")) {
            builder.startMessage();
            builder.addContent(item.get("content"));
        } else {
            throw ReplyBuilder.unknown("phase", phase.text());
        }
    }
}
