package io.trialgate.domain;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a target gave for one task. Values that it did not give are missing.
 *
 * @param messages the transcript; null if it gave none
 * @param toolCalls null if they could not be observed, which is not the same as none
 * @param retrieved the sources that it looked up
 * @param details anything else to grade
 * @param latency only where it was recorded; the runtime times a live target itself
 * @param firstToken how long the user waited for the answer to begin; null if it was not streamed
 * @param conversation the runtime's own record; what a target gives here is replaced
 */
public record Response(
        Value output,
        @Nullable List<Message> messages,
        @Nullable List<ToolCall> toolCalls,
        Value retrieved,
        Value details,
        @Nullable Usage usage,
        @Nullable Duration latency,
        @Nullable Duration firstToken,
        Conversation conversation) {

    public Response {
        checkArgument(firstToken == null || !firstToken.isNegative(), "the time to the first token is negative");
        messages = messages == null ? null : List.copyOf(messages);
        toolCalls = toolCalls == null ? null : List.copyOf(toolCalls);
    }

    /** An output alone: anything that {@link Value#from} takes. */
    public static Response of(@Nullable Object output) {
        return new Response(
                Value.from(output), null, null, Value.MISSING, Value.MISSING, null, null, null, Conversation.UNKNOWN);
    }

    /** The transcript in OpenAI's chat form, as it is stored and as graders see it at {@code /messages}; or missing. */
    public Value chatForm() {
        return messages == null ? Value.MISSING : Message.toValue(messages);
    }

    /** A copy with the calls that the target made of its own tools, which are checked against the permissions. */
    public Response withToolCalls(List<ToolCall> toolCalls) {
        return new Response(output, messages, toolCalls, retrieved, details, usage, latency, firstToken, conversation);
    }

    /** A copy with the whole conversation, and the tool calls in it. */
    public Response withTranscript(List<Message> messages, List<ToolCall> toolCalls) {
        return new Response(output, messages, toolCalls, retrieved, details, usage, latency, firstToken, conversation);
    }

    /** A copy with the sources that were looked up, which graders see at {@code /retrieved}. */
    public Response withRetrieved(Object retrieved) {
        return new Response(
                output, messages, toolCalls, Value.from(retrieved), details, usage, latency, firstToken, conversation);
    }

    /** A copy with anything else to grade, which graders see at {@code /details}. */
    public Response withDetails(Object details) {
        return new Response(
                output, messages, toolCalls, retrieved, Value.from(details), usage, latency, firstToken, conversation);
    }

    /** A copy with the tokens that it took, and perhaps their cost. */
    public Response withUsage(Usage usage) {
        return new Response(output, messages, toolCalls, retrieved, details, usage, latency, firstToken, conversation);
    }

    /** States the time from being given the task to the first piece of the answer's text, for a target that streams. */
    public Response withFirstToken(@Nullable Duration firstToken) {
        return new Response(output, messages, toolCalls, retrieved, details, usage, latency, firstToken, conversation);
    }

    /** A copy with another output. */
    public Response withOutput(Object output) {
        return new Response(
                Value.from(output), messages, toolCalls, retrieved, details, usage, latency, firstToken, conversation);
    }

    /** A copy with the runtime's record of the conversation. */
    public Response withConversation(Conversation conversation) {
        return new Response(output, messages, toolCalls, retrieved, details, usage, latency, firstToken, conversation);
    }

    /** The reply in one turn of a conversation, by its place from 0: with that turn's tool calls, and the transcript up to it. */
    public Response atTurn(int place) {
        List<Conversation.Reply> soFar = conversation.replies().subList(0, place + 1);
        Conversation.Reply reply = soFar.get(place);
        return new Response(
                reply.output(),
                messages == null ? null : messages.subList(0, reply.messages()),
                toolCalls == null
                        ? null
                        : toolCalls.subList(
                                place == 0 ? 0 : soFar.get(place - 1).toolCalls(), reply.toolCalls()),
                reply.retrieved(),
                reply.details(),
                null,
                null,
                null,
                new Conversation(soFar, conversation.ending(), conversation.stopMessage()));
    }

    /** A copy with each of its values, and its tool calls, passed through {@code change}. */
    public Response mapValues(UnaryOperator<Value> change) {
        List<ToolCall> calls = toolCalls == null
                ? null
                : toolCalls.stream()
                        .map(call -> ToolCall.from(change.apply(call.toValue())))
                        .toList();
        Value written = chatForm();
        Value changed = change.apply(written);
        return new Response(
                change.apply(output),
                changed.equals(written) ? messages : Message.listFrom(changed),
                calls,
                change.apply(retrieved),
                change.apply(details),
                usage,
                latency,
                firstToken,
                conversation.mapValues(change));
    }
}
