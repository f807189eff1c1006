package io.trialgate.support.transcript;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the parts of one message from the several keys that may state them, counting a repeated call once. */
public final class MessageParts {
    /** Where Gemini, OpenTelemetry, Vercel's AI SDK, LangChain4j and Spring AI put what others put in content. */
    private static final KeyAliases OTHER_CONTENT = KeyAliases.of("parts", "contents", "text", "textContent");

    private static final KeyAliases CALLS = KeyAliases.of(
            "tool_calls",
            "toolCalls",
            "toolExecutionRequests",
            "function_call",
            "functionCall",
            "invalid_tool_calls",
            "toolInvocations");
    private static final KeyAliases REASONING =
            KeyAliases.of("reasoning", "reasoning_content", "reasoning_text", "thinking", "reasoning_details");
    private static final KeyAliases BODY =
            new KeyAliases(List.copyOf(KeyAliases.union(List.of(OTHER_CONTENT, CALLS), "content")));
    private static final String MORE = "additional_kwargs";

    private static final Set<String> KNOWN_KEYS = KeyAliases.union(
            List.of(OTHER_CONTENT, CALLS, REASONING),
            "role",
            "content",
            "name",
            "type",
            "id",
            "refusal",
            MORE,
            Message.PROVIDER_ITEMS);

    /** Each part under one key is compared with each call under the others. */
    private static final int MAX_COMPARISONS = 2000 * 2000;

    private final List<Part> parts = new ArrayList<>();

    private MessageParts() {}

    /** True if the message has a key for content or calls. */
    static boolean areStatedIn(Value message) {
        return BODY.isStatedIn(message);
    }

    /** The reasoning that stands beside a message's content. Some servers repeat it under several keys. */
    public static String reasoning(Value message) {
        return PartReader.reasoningUnder(REASONING, message);
    }

    static List<Part> read(Value message, Role role) {
        return new MessageParts().collect(message, role);
    }

    private List<Part> collect(Value message, Role role) {
        add(content(message.get("content"), role));
        Value other = OTHER_CONTENT.in(message);
        if (!other.isMissing()) {
            List<Part> more = withoutSources(content(other, role));
            boolean repeatsText = hasText();
            more.removeIf(part -> repeatsText && part instanceof Part.Text);
            add(more);
        }
        addHostedCalls(message, role);
        addFields(message);
        if (message.get(MORE).isObject()) {
            addFields(message.get(MORE));
        }
        if (role == Role.ASSISTANT || role == Role.USER) {
            UnreadCallCheck.refuse(message, KNOWN_KEYS, parts);
            UnreadCallCheck.refuse(message.get(MORE), KNOWN_KEYS, parts);
        }
        checkArgument(
                !parts.isEmpty() || !message.get("content").isMissing() || OTHER_CONTENT.isStatedIn(message),
                "it has neither content nor tool_calls");
        if (message.get("phase").text().equals("commentary")) {
            parts.replaceAll(MessageParts::asRemark);
        }
        return parts;
    }

    /** A model's adapter lists only function calls under {@code tool_calls}. Calls that the provider ran are among its items. */
    private void addHostedCalls(Value message, Role role) {
        boolean listsCalls = !message.get("tool_calls").items().isEmpty();
        for (Value item : message.get(Message.PROVIDER_ITEMS).items()) {
            String type = PartReader.typeOf(item);
            if (PartReader.isCall(item) && !type.equals("function_call") && !(listsCalls && type.equals("tool_use"))) {
                parts.addAll(PartReader.read(item, role));
            } else if (PartReader.isFailedHostedResult(item)) {
                markFailed(item.get("tool_use_id").text());
            }
        }
    }

    /** The call is the latest part as a rule, so the search starts there. */
    private void markFailed(String callId) {
        for (int i = parts.size() - 1; i >= 0; i--) {
            if (parts.get(i) instanceof Part.ToolCall call && call.id().equals(callId)) {
                parts.set(i, new Part.ToolCall(call.id(), call.name(), call.arguments(), true));
                return;
            }
        }
    }

    private static List<Part> content(Value content, Role role) {
        if (!content.isList() && !content.isObject()) {
            return content.isAbsent() ? List.of() : List.of(new Part.Text(content.text(), content));
        }
        List<Part> parts = new ArrayList<>();
        content.oneOrMany().forEach(part -> parts.addAll(PartReader.read(part, role)));
        return parts;
    }

    /** Adds the calls, the reasoning and the refusal that stand beside the content. */
    private void addFields(Value fields) {
        for (String key : CALLS.keys()) {
            Value calls = fields.get(key);
            if (!calls.isAbsent()) {
                checkArgument(calls.isList() || calls.isObject(), "%s is not a list", key);
                List<Part> listed = new ArrayList<>();
                calls.oneOrMany().forEach(call -> listed.addAll(listedCall(key, call)));
                add(listed);
            }
        }
        String reasoning = reasoning(fields);
        if (!reasoning.isEmpty()) {
            parts.add(0, new Part.Reasoning(reasoning, Value.MISSING));
        }
        Value refusal = fields.get("refusal");
        if (refusal.isText()
                && !hasText()
                && (fields.get("content").isMissing() || !refusal.text().isBlank())) {
            parts.removeIf(Part.Text.class::isInstance);
            parts.add(new Part.Text(refusal.text(), Value.NULL));
        }
    }

    private static List<Part> listedCall(String key, Value written) {
        if (key.equals("toolInvocations")) {
            return PartReader.invocation(written);
        }
        Part.ToolCall call = CallReader.call(written);
        return List.of(
                key.equals("invalid_tool_calls")
                        ? new Part.ToolCall(call.id(), call.name(), call.arguments(), true)
                        : call);
    }

    private static Part asRemark(Part part) {
        return part instanceof Part.Text text ? new Part.Reasoning(text.text(), Value.of(text.text())) : part;
    }

    /** For parts that stood outside {@code content}. Gemini may split a text anywhere, so its pieces are joined. */
    static List<Part> withoutSources(List<Part> parts) {
        List<Part> plain = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            if (part instanceof Part.Text text) {
                StringBuilder whole = new StringBuilder(text.text());
                while (i + 1 < parts.size() && parts.get(i + 1) instanceof Part.Text next && isPiece(next)) {
                    whole.append(next.text());
                    i++;
                }
                part = new Part.Text(whole.toString());
            } else if (part instanceof Part.Reasoning reasoning) {
                part = new Part.Reasoning(reasoning.text(), Value.MISSING);
            }
            plain.add(part);
        }
        return plain;
    }

    private static boolean isPiece(Part.Text text) {
        return text.source().isObject() && text.source().get("type").isAbsent();
    }

    private boolean hasText() {
        return parts.stream()
                .anyMatch(part -> part instanceof Part.Text text && !text.text().isBlank());
    }

    /** Adds what one key states. Two equal calls under one key are two calls. */
    private void add(List<Part> stated) {
        List<Integer> earlier = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i) instanceof Part.ToolCall || parts.get(i) instanceof Part.ToolResult) {
                earlier.add(i);
            }
        }
        checkArgument(
                (long) earlier.size() * stated.size() <= MAX_COMPARISONS,
                "it repeats more than the limit of 2,000 calls; state them under one key");
        for (Part part : stated) {
            if (!mergeWithEarlier(part, earlier)) {
                parts.add(part);
            }
        }
    }

    private boolean mergeWithEarlier(Part part, List<Integer> earlier) {
        for (Iterator<Integer> places = earlier.iterator(); places.hasNext(); ) {
            int place = places.next();
            Part merged = parts.get(place) instanceof Part.ToolCall one && part instanceof Part.ToolCall other
                    ? merge(one, other)
                    : parts.get(place).equals(part) ? part : null;
            if (merged != null) {
                parts.set(place, merged);
                places.remove();
                return true;
            }
        }
        return false;
    }

    /** Merges two statements of one call; null if they are different calls. A streamed call may be stated once with its arguments and once without. */
    private static Part.@Nullable ToolCall merge(Part.ToolCall one, Part.ToolCall other) {
        boolean identified = !one.id().isEmpty() && !other.id().isEmpty();
        if (!one.name().equals(other.name()) || (identified && !one.id().equals(other.id()))) {
            return null;
        }
        Value first = CallReader.parsedArguments(one);
        Value second = CallReader.parsedArguments(other);
        if (!first.equals(second) && !(identified && (CallReader.isEmpty(first) || CallReader.isEmpty(second)))) {
            return null;
        }
        return new Part.ToolCall(
                one.id().isEmpty() ? other.id() : one.id(),
                one.name(),
                (CallReader.isEmpty(first) ? other : one).arguments(),
                one.failed() || other.failed());
    }
}
