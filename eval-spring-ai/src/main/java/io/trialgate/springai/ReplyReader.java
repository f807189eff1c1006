package io.trialgate.springai;

import static com.google.common.base.Strings.emptyToNull;
import static com.google.common.base.Strings.nullToEmpty;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.provider.ReplyBuilder;
import io.trialgate.support.transcript.StopReason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.model.tool.ToolExecutionResult;

/** Joins a {@link ChatResponse}, or the chunks of a stream, into one reply. Thread-safe. */
final class ReplyReader {
    /** Keys of a message's metadata that only describe the response, so that no provider needs them back. */
    private static final Set<String> DESCRIPTIVE =
            Set.of("id", "role", "index", "candidateIndex", "messageType", "finishReason", "refusal", "annotations");

    private final boolean streamed;
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder reasoning = new StringBuilder();
    private final StringBuilder refusal = new StringBuilder();
    private final List<AssistantMessage.ToolCall> calls = new ArrayList<>();
    private final Map<String, Object> metadata = new HashMap<>();
    private boolean generated;
    private String finishReason = "";
    private String revision = "";
    private @Nullable Usage usage;

    ReplyReader(boolean streamed) {
        this.streamed = streamed;
    }

    /** Takes a response or the next chunk, and returns the text that it adds to the answer. */
    @CanIgnoreReturnValue
    synchronized String add(@Nullable ChatResponse response) {
        if (response == null) {
            return "";
        }
        int start = text.length();
        response.getResults().forEach(this::addGeneration);
        Usage stated = SpringUsage.read(response.getMetadata().getUsage());
        // Providers state running totals, not the usage of each chunk.
        usage = stated == null ? usage : stated;
        String model = nullToEmpty(response.getMetadata().getModel());
        revision = model.isBlank() ? revision : model;
        return text.substring(start);
    }

    /** Notes that the reader of a stream wanted no more of it, which is not the provider's failure once a chunk has come. */
    synchronized void cancel() {
        finishReason = finishReason.isEmpty() ? "stop" : finishReason;
    }

    synchronized boolean isTheEndOf(String output) {
        String said = text.toString().strip();
        return !said.isEmpty() && output.strip().endsWith(said);
    }

    synchronized String text() {
        return text.toString();
    }

    synchronized boolean isEmpty() {
        return !generated;
    }

    synchronized @Nullable Usage usage() {
        return usage;
    }

    /** The whole reply. The turn makes the ids that are given to calls differ within a conversation. */
    synchronized Model.Reply reply(int turn) throws Failure {
        StopReason reason = stopReason();
        try {
            ReplyBuilder builder = new ReplyBuilder(turn);
            builder.addContent(Value.of(text.toString()));
            builder.addReasoning(reasoning.toString());
            builder.addReasoning(textAt(metadata, "reasoningContent"));
            builder.refuse(Value.of(refusal.toString()));
            calls.forEach(call -> builder.call(call.id(), call.name(), call.arguments()));
            Value kept = Metadata.store(metadata);
            Value.Builder message = Value.object()
                    .put(Message.PROVIDER_ITEMS, kept.fields().isEmpty() ? Value.MISSING : Value.list(List.of(kept)));
            Model.Reply reply = builder.reply(message, reason, Value.MISSING, Value.MISSING);
            return new Model.Reply(reply.message(), reply.finish(), usage, emptyToNull(revision));
        } catch (IllegalArgumentException e) {
            throw Failure.environment("the model's reply cannot be read: " + e.getMessage());
        }
    }

    /** A whole response may state no reason, as from a model of the user's own. A stream without one has broken off. */
    private StopReason stopReason() throws Failure {
        if (!generated) {
            throw Failure.environment("the model's reply is empty");
        } else if (finishReason.isEmpty() && streamed) {
            throw Failure.environment("the model's stream ended with no known finish reason");
        } else if (finishReason.isEmpty() || finishReason.equals(ToolExecutionResult.FINISH_REASON)) {
            return StopReason.ANSWERED;
        }
        StopReason reason = StopReason.find(Value.of(finishReason))
                .orElseThrow(() -> ReplyBuilder.unknown("finish reason", finishReason));
        return switch (reason) {
            case SERVER_GAVE_UP -> throw Failure.environment("the provider gave up on the reply: " + finishReason);
            case MALFORMED_CALL -> throw Failure.target("the model wrote a tool call that is not valid");
            default -> reason;
        };
    }

    /** A response's generations are the blocks of one message, except those that are numbered as further choices. */
    private void addGeneration(Generation generation) {
        AssistantMessage message = generation.getOutput();
        Map<String, Object> stated = message.getMetadata();
        if (stated.getOrDefault("index", stated.get("candidateIndex")) instanceof Number choice
                && choice.intValue() > 0) {
            return;
        }
        generated = true;
        (isThought(message) ? reasoning : text).append(nullToEmpty(message.getText()));
        refusal.append(textAt(stated, "refusal"));
        calls.addAll(message.getToolCalls());
        metadata.putAll(Maps.filterEntries(
                stated, entry -> !DESCRIPTIVE.contains(entry.getKey()) && !"".equals(entry.getValue())));
        String reason = nullToEmpty(generation.getMetadata().getFinishReason());
        if (reason.isBlank() && !streamed) {
            // The OpenAI model of 2.0 shows a reason that it does not know only here.
            reason = textAt(stated, "finishReason");
        }
        finishReason = reason.isBlank() ? finishReason : reason;
    }

    /** Gemini's and Anthropic's models give their thinking as the text of a marked generation. */
    private static boolean isThought(AssistantMessage message) {
        Map<String, Object> marks = message.getMetadata();
        return Boolean.TRUE.equals(marks.get("isThought"))
                || Boolean.TRUE.equals(marks.get("thinking"))
                || marks.containsKey("signature");
    }

    private static String textAt(Map<String, Object> metadata, String key) {
        return metadata.get(key) instanceof String text ? text : "";
    }
}
