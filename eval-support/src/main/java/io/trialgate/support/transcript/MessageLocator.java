package io.trialgate.support.transcript;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the messages in whatever holds them: a list, a request, a provider's whole reply or a batch's row. */
final class MessageLocator {
    /** Where a reply or a request keeps its message, or its list of messages. */
    private static final List<Pointer> PLACES = pointers(
            "/messages",
            "/choices/0/message", // OpenAI's Chat Completions
            "/output", // OpenAI's Responses
            "/candidates/0/content", // Gemini's reply
            "/contents", // Gemini's request
            "/output/message", // Bedrock's Converse
            "/message", // Ollama, and one choice of a chat completion
            "/response/messages", // Vercel's AI SDK
            "/generations/0/0/message", // LangChain
            "/aiMessage", // LangChain4j
            "/result/output"); // Spring AI

    private static final List<Pointer> FINISH = pointers(
            "/choices/0/finish_reason",
            "/candidates/0/finishReason",
            "/candidates/0/finish_reason",
            "/promptFeedback/blockReason",
            "/prompt_feedback/block_reason",
            "/incomplete_details/reason",
            "/stop_reason",
            "/stopReason",
            "/finish_reason",
            "/finishReason",
            "/done_reason",
            "/response_metadata/finish_reason",
            "/response_metadata/stop_reason",
            "/metadata/finishReason",
            "/result/metadata/finishReason");
    private static final List<Pointer> USAGE = pointers(
            "/totalUsage",
            "/usage",
            "/usageMetadata",
            "/usage_metadata",
            "/tokenUsage",
            "/metadata/tokenUsage",
            "/metadata/usage");

    /** Keys that define tools, and hold no call. */
    private static final Set<String> NO_CALLS = Set.of("tools", "functions");

    private static final List<String> ANSWER_KEYS =
            List.of("answer", "final_answer", "output", "final_output", "response", "reply", "result", "text");

    private static final KeyAliases ALTERNATIVES = KeyAliases.of("choices", "candidates");

    private final Value whole;
    private final @Nullable Pointer place;

    private MessageLocator(Value whole) {
        this.whole = whole;
        this.place = whole.isList() || holdsMessages(whole)
                ? Pointer.ROOT
                : PLACES.stream()
                        .filter(each -> holdsMessages(each.find(whole)))
                        .findFirst()
                        .orElse(null);
    }

    /** Throws a {@link NoAnswerException} for a batch's row whose request failed. */
    static MessageLocator of(Value value) {
        Value row = BatchRow.completed(value);
        return new MessageLocator(BatchRow.isRow(row) ? BatchRow.reply(row) : value);
    }

    /** True if the value is a conversation or a provider's reply, and not an application's own data. */
    static boolean isChat(Value value) {
        if (!value.isObject()) {
            return holdsMessages(value);
        }
        MessageLocator locator = new MessageLocator(value);
        return locator.place != null || locator.isReply() || BatchRow.isRow(BatchRow.completed(value));
    }

    /** Calls alone are data, which the {@code tool_calls} grader can be pointed at; with text or reasoning, a reply. */
    private static boolean holdsMessages(Value value) {
        if (!value.isList()) {
            return MessageReader.speakerOf(value) == Role.ASSISTANT;
        }
        List<Value> items = items(value);
        if (items.stream()
                .map(MessageReader::speakerOf)
                .anyMatch(role -> role == Role.ASSISTANT || role == Role.USER)) {
            return true;
        }
        return items.stream().allMatch(PartReader::isKnown)
                && (items.stream().anyMatch(PartReader::isReasoning)
                        || (items.stream().anyMatch(PartReader::isText)
                                && items.stream().anyMatch(PartReader::isCall)));
    }

    /** LangChain hands a model a batch of one conversation. */
    private static List<Value> items(Value value) {
        return value.items().size() == 1 && value.get(0).get(0).isObject()
                ? value.get(0).items()
                : value.oneOrMany();
    }

    /** True if the value has the fields of a provider's reply, with or without a message. */
    private boolean isReply() {
        Value first = ALTERNATIVES.in(whole).get(0);
        return isError()
                || isResponses()
                || whole.get("object").text().equals("chat.completion")
                || KeyAliases.of("finish_reason", "finishReason").isStatedIn(first)
                || KeyAliases.of("promptFeedback", "prompt_feedback").isStatedIn(whole);
    }

    private boolean isResponses() {
        return whole.get("object").text().equals("response")
                || (whole.get("output").isList()
                        && whole.get("status").isText()
                        && whole.get("model").isText());
    }

    /** The body of an error, as OpenAI, Anthropic and Gemini write it. */
    private boolean isError() {
        Value error = whole.get("error");
        return error.get("message").isText()
                && (error.get("type").isText() || error.get("status").isText())
                && (whole.fields().size() == 1 || whole.get("type").text().equals("error"));
    }

    /** Throws if an application's own answer stands beside its messages and differs from theirs, since either may be meant. */
    void requireNoOtherAnswer(String lastText) {
        for (String key : whole.get("messages").isList() ? ANSWER_KEYS : List.<String>of()) {
            Value answer = whole.get(key);
            checkArgument(
                    !answer.isText()
                            || answer.text().isBlank()
                            || answer.text().strip().equals(lastText.strip()),
                    "output: it has both 'messages' and another answer in '%s'; point 'output' at the one to grade",
                    key);
        }
    }

    /** The usage that a reply states; else missing. */
    Value usage() {
        return first(USAGE);
    }

    /**
     * Reads the messages.
     *
     * @throws NoAnswerException if it is a reply that failed, was filtered, or ended for an unknown reason
     * @throws IllegalArgumentException if it is malformed
     */
    List<Message> messages() {
        // Beside a whole conversation, a key such as stop_reason is the harness's and not a model's.
        StopReason finish = whole.isList() || whole.get("messages").isList() ? StopReason.ANSWERED : requireFinished();
        requireNoFailedEnding();
        int alternatives = ALTERNATIVES.in(whole).items().size();
        checkArgument(
                alternatives <= 1 || whole.get("messages").isList(),
                "the reply has %s choices; point at the one to grade",
                alternatives);
        List<Message> messages = MessageReader.read(listed(), null);
        List<Part> parts = whole.isList()
                ? List.of()
                : messages.stream().flatMap(each -> each.parts().stream()).toList();
        if (!Pointer.ROOT.equals(place)) {
            Set<String> known = new HashSet<>(NO_CALLS);
            known.add(place == null ? "messages" : place.steps().get(0));
            UnreadCallCheck.refuse(whole, known, parts);
            UnreadCallCheck.refuse(ALTERNATIVES.in(whole).get(0), Set.of("message", "content"), parts);
        }
        if (finish == StopReason.TOKEN_LIMIT
                && (Transcript.lastAssistantText(messages).isEmpty()
                        || parts.stream().anyMatch(Part.ToolCall.class::isInstance))) {
            throw new NoAnswerException("the reply was cut off before any answer");
        } else if (finish == StopReason.CALLED_TOOLS
                && isReply()
                && parts.stream().noneMatch(Part.ToolCall.class::isInstance)) {
            throw new NoAnswerException("the reply stopped to call a tool, and holds no call");
        } else if (holdsOnlyThinking(messages)) {
            throw new NoAnswerException("the reply holds thinking and no answer");
        }
        return messages;
    }

    private static boolean holdsOnlyThinking(List<Message> messages) {
        List<Part> said = Lists.reverse(messages).stream()
                .takeWhile(message -> message.role() != Role.USER)
                .filter(message -> message.role() == Role.ASSISTANT)
                .flatMap(message -> message.parts().stream())
                .toList();
        // Where there is no answer, any text is thinking in tags.
        return Transcript.lastAssistantText(messages).isEmpty()
                && said.stream().noneMatch(Part.ToolCall.class::isInstance)
                && said.stream()
                        .anyMatch(part -> part instanceof Part.Reasoning
                                || (part instanceof Part.Text text
                                        && !text.text().isBlank()));
    }

    private List<Value> listed() {
        Value completion = whole.get("choices").get(0).get("text");
        if (place != null) {
            return items(place.find(whole));
        } else if (completion.isText()) {
            return List.of(Value.object()
                    .put("role", "assistant")
                    .put("content", completion)
                    .build());
        }
        Value list = whole.get(isResponses() ? "output" : "messages");
        if (!list.isList() && isReply()) {
            throw new NoAnswerException("the reply holds no message");
        }
        checkArgument(list.isList(), "expected a list of messages, such as [{\"role\": \"user\", \"content\": \"…\"}]");
        return list.items();
    }

    /** Returns why the reply ended, unless that leaves nothing to grade. */
    private StopReason requireFinished() {
        if (isError() || (isReply() && !CallReader.isEmpty(whole.get("error")))) {
            throw NoAnswerException.failed("the request failed", whole);
        }
        Value stated = first(FINISH);
        Value reason = stated.isMissing() && isResponses() ? whole.get("status") : stated;
        return reason.text().isEmpty()
                ? StopReason.ANSWERED
                : StopReason.find(reason).filter(StopReason::leavesAnAnswer).orElseThrow(() -> incomplete(reason));
    }

    /** A router may say "stop" where the provider behind it did not, and a conversation's last message may state its own ending. */
    private void requireNoFailedEnding() {
        List<Value> listed =
                whole.isList() ? items(whole) : whole.get("messages").items();
        Value reason = listed.isEmpty()
                ? whole.get("choices").get(0).get("native_finish_reason")
                : new MessageLocator(listed.get(listed.size() - 1)).first(FINISH);
        if (reason.isText()
                && StopReason.find(reason)
                        .filter(known -> !known.leavesAnAnswer())
                        .isPresent()) {
            throw incomplete(reason);
        }
    }

    private static NoAnswerException incomplete(Value reason) {
        return new NoAnswerException("the reply ended with " + Words.quote(reason.text()) + ", so it is not complete");
    }

    private Value first(List<Pointer> spellings) {
        Value fields = whole.isObject() ? Roles.unwrapped(whole) : Value.MISSING;
        for (int i = 0; i < spellings.size() && fields.isObject(); i++) {
            Value found = spellings.get(i).find(fields);
            if (!found.isAbsent()) {
                return found;
            }
        }
        return Value.MISSING;
    }

    private static List<Pointer> pointers(String... pointers) {
        return Arrays.stream(pointers).map(Pointer::parse).toList();
    }

    /** The calls in whatever can be read of the messages, however the reply ended. */
    List<ToolCall> readableCalls() {
        List<Value> items = place == null ? List.of() : items(place.find(whole));
        try {
            return CallLog.of(MessageReader.read(items, null), null);
        } catch (IllegalArgumentException e) {
            // Without their results, a retry cannot be told from a repeated side effect.
            return items.stream().flatMap(MessageLocator::callsIn).distinct().toList();
        }
    }

    private static Stream<ToolCall> callsIn(Value message) {
        try {
            return MessageReader.read(List.of(message), null).stream()
                    .filter(each -> each.role() == Role.ASSISTANT)
                    .flatMap(each -> each.parts().stream())
                    .flatMap(part ->
                            part instanceof Part.ToolCall call ? Stream.of(CallLog.unanswered(call)) : Stream.empty());
        } catch (IllegalArgumentException e) {
            return Stream.empty();
        }
    }
}
