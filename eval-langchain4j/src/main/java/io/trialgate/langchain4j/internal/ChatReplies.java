package io.trialgate.langchain4j.internal;

import com.google.common.base.Strings;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.provider.ReplyBuilder;
import io.trialgate.support.transcript.StopReason;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns LangChain4j's responses into Trialgate's replies. */
final class ChatReplies {
    /** The type of the provider item that holds a reply's thinking and attributes. */
    static final String ITEM_TYPE = "langchain4j";

    private ChatReplies() {}

    /**
     * Throws the environment's failure if it is not known why the model stopped.
     *
     * @param turn makes the ids that are given to calls differ within a conversation
     */
    static Model.Reply read(ChatResponse response, int turn) throws Failure {
        AiMessage message = response.aiMessage();
        ReplyBuilder builder = new ReplyBuilder(turn);
        builder.addReasoning(Strings.nullToEmpty(message.thinking()));
        builder.addContent(Value.of(Strings.nullToEmpty(message.text())));
        Model.Reply reply;
        try {
            for (ToolExecutionRequest call : message.toolExecutionRequests()) {
                builder.call(call.id(), call.name(), call.arguments());
            }
            reply = builder.reply(
                    Value.object().put(Message.PROVIDER_ITEMS, providerItems(message)),
                    reason(response.finishReason()),
                    Value.MISSING,
                    Value.from(response.modelName()));
        } catch (IllegalArgumentException e) {
            throw Failure.environment("the model's reply cannot be read: " + e.getMessage());
        }
        return usage(response.tokenUsage()).map(reply::withUsage).orElse(reply);
    }

    /**
     * Empty unless both counts are stated. Cached tokens are only in the providers' own subclasses, which are not on our
     * class path. Anthropic and Bedrock count them apart from the input, and OpenAI and Gemini within it. Gemini counts
     * thinking only in the total.
     */
    static Optional<Usage> usage(@Nullable TokenUsage usage) {
        if (usage == null || usage.inputTokenCount() == null || usage.outputTokenCount() == null) {
            return Optional.empty();
        }
        long read = count(usage, "cacheReadInputTokens");
        long writtenApart = count(usage, "cacheCreationInputTokens") + count(usage, "cacheWriteInputTokens");
        long input = usage.inputTokenCount() + read + writtenApart;
        long cached =
                read + count(usage, "inputTokensDetails", "cachedTokens") + count(usage, "cachedContentTokenCount");
        long written = writtenApart + count(usage, "inputTokensDetails", "cacheWriteTokens");
        long output =
                Math.max(usage.outputTokenCount(), Objects.requireNonNullElse(usage.totalTokenCount(), 0) - input);
        return (input + output > 0 && output >= 0 && cached + written <= input)
                ? Optional.of(new Usage(input, cached, written, output, null, null))
                : Optional.empty();
    }

    /** LangChain4j gives null for a reason that it does not know, and for a stream that broke off. */
    private static StopReason reason(@Nullable FinishReason reason) throws Failure {
        String name = reason == null ? "null" : reason.name();
        return StopReason.find(Value.of(name)).orElseThrow(() -> ReplyBuilder.unknown("finish reason", name));
    }

    private static Value providerItems(AiMessage message) {
        if (message.thinking() == null && message.attributes().isEmpty()) {
            return Value.MISSING;
        }
        return Value.list(List.of(Value.object()
                .put("type", ITEM_TYPE)
                .put("thinking", message.thinking())
                .put("attributes", Value.from(message.attributes()))
                .build()));
    }

    /** The number at the end of a path of accessors; 0 if there is none. */
    private static long count(Object start, String... accessors) {
        Object value = start;
        try {
            for (String accessor : accessors) {
                value = value == null
                        ? null
                        : value.getClass().getMethod(accessor).invoke(value);
            }
        } catch (ReflectiveOperationException e) {
            return 0;
        }
        return value instanceof Number number ? Math.max(0, number.longValue()) : 0;
    }
}
