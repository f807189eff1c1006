package io.trialgate.support.transcript;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads one part of a message's content, or one item of OpenAI's Responses API that is not a message. */
public final class PartReader {
    private enum Kind {
        TEXT,
        REASONING,
        ATTACHMENT,
        CALL,
        RESULT,
        /** A call that OpenAI runs itself, which is named by its type. */
        HOSTED_CALL,
        /** The result of a call that Anthropic runs itself. */
        HOSTED_RESULT,
        /** A call and its result in one, as in the UI messages of Vercel's AI SDK. */
        INVOCATION,
        CODE,
        CODE_RESULT,
        OPAQUE,
        /** A boundary between steps, which says nothing. */
        MARKER,
        UNKNOWN
    }

    private static final Map<String, Kind> BY_TYPE = table(Map.of(
            Kind.TEXT,
            "text input_text output_text refusal",
            Kind.REASONING,
            "reasoning thinking redacted_thinking redacted-reasoning reasoning_text summary_text",
            Kind.ATTACHMENT,
            "attachment image image_url input_image audio audio_url input_audio output_audio video video_url file"
                    + " input_file image_file document pdf blob uri media text-plain",
            Kind.CALL,
            "function tool_call tool-call tool_use function_call custom_tool_call invalid_tool_call"
                    + " server_tool_use server_tool_call mcp_tool_use",
            Kind.RESULT,
            "tool_result tool-result tool-error tool_call_response server_tool_call_response" + " function_call_result",
            Kind.INVOCATION,
            "tool-invocation dynamic-tool mcp_call",
            Kind.OPAQUE,
            "source source-url source-document citation search_result container_upload compaction"
                    + " mcp_list_tools tool-approval-request tool-approval-response",
            Kind.MARKER,
            "step-start"));

    /** Gemini and Bedrock give a part no type, and tell it by its key. */
    private static final Map<String, Kind> BY_KEY = table(Map.of(
            Kind.REASONING, "reasoningContent",
            Kind.ATTACHMENT, "inlineData inline_data fileData file_data",
            Kind.CALL, "functionCall function_call toolUse toolCall tool_call",
            Kind.RESULT, "functionResponse function_response toolResult",
            Kind.CODE, "executableCode executable_code",
            Kind.CODE_RESULT, "codeExecutionResult code_execution_result",
            Kind.OPAQUE, "cachePoint guardContent"));

    private static final KeyAliases BEDROCK_MEDIA = KeyAliases.of("image", "document", "video", "audio");
    private static final KeyAliases TEXT = KeyAliases.of("text", "content", "refusal");
    private static final KeyAliases THOUGHT =
            KeyAliases.of("thinking", "reasoning", "text", "content", "summary", "reasoningContent", "reasoningText");
    private static final KeyAliases HOSTED_ARGUMENTS = KeyAliases.of("arguments", "action", "operation");
    private static final Set<String> HOSTED_BOOKKEEPING =
            Set.of("type", "id", "call_id", "status", "result", "results", "outputs");
    private static final KeyAliases OUTCOME = KeyAliases.of("output", "result", "errorText");
    private static final String CODE_TOOL = "code_execution";

    private PartReader() {}

    private static Map<String, Kind> table(Map<Kind, String> spellings) {
        Map<String, Kind> table = new HashMap<>();
        spellings.forEach((kind, names) -> Splitter.on(' ').split(names).forEach(name -> table.put(name, kind)));
        return Map.copyOf(table);
    }

    static String typeOf(Value part) {
        return part.get("type").isText() ? Ascii.toLowerCase(part.get("type").text()) : "";
    }

    /** True if the value is a part in a known form. */
    public static boolean isKnown(Value part) {
        return kindOf(part) != Kind.UNKNOWN;
    }

    /** True for a part of the answer, or a refusal. */
    public static boolean isText(Value part) {
        return kindOf(part) == Kind.TEXT;
    }

    /** True for a part that holds reasoning. */
    public static boolean isReasoning(Value part) {
        return kindOf(part) == Kind.REASONING;
    }

    static boolean isMedia(Value part) {
        return part.isObject() && kindOf(part) == Kind.ATTACHMENT;
    }

    static boolean isCall(Value part) {
        Kind kind = kindOf(part);
        return kind == Kind.CALL || kind == Kind.HOSTED_CALL || kind == Kind.INVOCATION || kind == Kind.CODE;
    }

    static boolean isResult(Value part) {
        return kindOf(part) == Kind.RESULT;
    }

    static boolean isFailedHostedResult(Value part) {
        return kindOf(part) == Kind.HOSTED_RESULT && hostedResult(part) instanceof Part.ToolResult;
    }

    private static Kind kindOf(Value part) {
        String type = typeOf(part);
        if (type.isEmpty()) {
            return kindOfUntyped(part);
        } else if (BY_TYPE.containsKey(type)) {
            return BY_TYPE.get(type);
        } else if (type.endsWith("_call_output")) {
            return Kind.RESULT;
        } else if (type.endsWith("_call")) {
            return Kind.HOSTED_CALL;
        } else if (type.endsWith("_tool_result")) {
            return Kind.HOSTED_RESULT;
        } else if (type.startsWith("tool-") && part.get("state").isText()) {
            return Kind.INVOCATION;
        }
        return type.startsWith("data-") ? Kind.OPAQUE : Kind.UNKNOWN;
    }

    private static Kind kindOfUntyped(Value part) {
        Kind byKey = BY_KEY.get(discriminatorKey(part));
        if (byKey != null) {
            return CallReader.isBlank(part.get("text")) ? byKey : Kind.UNKNOWN;
        } else if (part.get("text").isText() || part.get("citationsContent").isObject()) {
            return part.get("thought").isTrue() ? Kind.REASONING : Kind.TEXT;
        }
        return BEDROCK_MEDIA.objectIn(part).get("source").isObject() ? Kind.ATTACHMENT : Kind.UNKNOWN;
    }

    private static String discriminatorKey(Value part) {
        return part.fields().keySet().stream()
                .filter(key -> BY_KEY.containsKey(key) && part.get(key).isObject())
                .findFirst()
                .orElse("");
    }

    /** What an untyped part holds under its telling key; else the part itself. */
    private static Value unwrapped(Value part) {
        String key = typeOf(part).isEmpty() ? discriminatorKey(part) : "";
        return key.isEmpty() ? part : part.get(key);
    }

    static Part.ToolResult result(Value part, Value message) {
        return CallReader.result(unwrapped(part), message);
    }

    /** Reads a written part, which usually gives one typed part. */
    static List<Part> read(Value part, Role role) {
        if (!part.isObject()) {
            checkArgument(!part.isList() || role != Role.ASSISTANT, "a part of its content is a list");
            // The list tells a part that is bare text from content that is text.
            return List.of(new Part.Text(asText(part), Value.list(List.of(part))));
        }
        return switch (kindOf(part)) {
            case TEXT -> List.of(new Part.Text(text(part), part));
            case REASONING -> List.of(new Part.Reasoning(reasoning(part), part));
            case ATTACHMENT -> List.of(new Part.Media(part));
            case CALL -> List.of(CallReader.call(part));
            case RESULT -> List.of(result(part, Value.MISSING));
            case HOSTED_CALL -> List.of(hostedCall(part));
            case HOSTED_RESULT -> List.of(hostedResult(part));
            case INVOCATION -> invocation(part);
            case CODE -> List.of(new Part.ToolCall("", CODE_TOOL, unwrapped(part), false));
            case CODE_RESULT -> List.of(codeResult(unwrapped(part)));
            case OPAQUE -> List.of(new Part.Opaque(part));
            case MARKER -> List.of();
            case UNKNOWN -> List.of(unknown(part, role));
        };
    }

    /** The text of a text part. Throws an {@link IllegalArgumentException} if it has none, or may hold a call too. */
    public static String text(Value part) {
        UnreadCallCheck.refuse(part, Set.of("type", "text", "content"), List.of());
        Value cited = part.get("citationsContent");
        checkArgument(cited.isObject() || TEXT.in(part).isText(), "a text part has no text");
        return textUnder(cited.isObject() ? cited : part);
    }

    private static String textUnder(Value value) {
        if (value.isList()) {
            return value.items().stream().map(PartReader::textUnder).collect(joining("\n"));
        }
        return value.isObject() ? textUnder(TEXT.in(value)) : asText(value);
    }

    /** The reasoning in a text, a part or a list of parts; empty if it is hidden. */
    public static String reasoning(Value value) {
        if (value.isList()) {
            return value.items().stream()
                    .map(PartReader::reasoning)
                    .filter(text -> !text.isEmpty())
                    .collect(joining("\n\n"));
        }
        return value.isText() ? value.text().strip() : value.isObject() ? reasoningUnder(THOUGHT, value) : "";
    }

    /** The reasoning under the first of the keys that has any. */
    static String reasoningUnder(KeyAliases keys, Value object) {
        for (String key : keys.keys()) {
            String found = reasoning(object.get(key));
            if (!found.isEmpty()) {
                return found;
            }
        }
        return "";
    }

    /** Anything unknown in the assistant's content could be its answer or a call. Data with no type is an answer. */
    private static Part unknown(Value part, Role role) {
        String type = part.get("type").text();
        if (part.get("type").isMissing()) {
            UnreadCallCheck.refuse(part, Set.of(), List.of());
            return new Part.Text(Json.write(part), part);
        } else if (role == Role.ASSISTANT || UnreadCallCheck.suggestsCalls(type)) {
            throw new IllegalArgumentException(
                    "a part has the unknown type " + Words.quote(type) + ", and may hold an answer or a tool call");
        }
        return new Part.Opaque(part);
    }

    private static Part hostedCall(Value item) {
        Value arguments = HOSTED_ARGUMENTS.in(item);
        if (arguments.isMissing()) {
            Value.Builder rest = Value.object();
            item.fields()
                    .forEach((key, value) -> rest.put(key, HOSTED_BOOKKEEPING.contains(key) ? Value.MISSING : value));
            arguments = rest.build();
        }
        return CallReader.call(named(item, typeOf(item).replaceFirst("_call$", "")).toBuilder()
                .put("arguments", arguments)
                .build());
    }

    /** The provider wants its own results back untouched, so only a failure is taken out of the content. */
    private static Part hostedResult(Value part) {
        Part.ToolResult result = result(part, Value.MISSING);
        return result.failed() || typeOf(part.get("content")).endsWith("_error")
                ? new Part.ToolResult(result.callId(), result.name(), result.content(), true)
                : new Part.Opaque(part);
    }

    static List<Part> invocation(Value part) {
        Value written = part.get("toolInvocation").isObject()
                ? part.get("toolInvocation")
                : named(part, part.get("type").text().replaceFirst("^tool-", ""));
        Part.ToolCall call = CallReader.call(written);
        return OUTCOME.in(written).isMissing()
                ? List.of(call)
                : List.of(call, CallReader.result(written, Value.MISSING));
    }

    private static Value named(Value call, String otherwise) {
        return CallReader.NAME.in(call).isText()
                ? call
                : call.toBuilder().put("name", otherwise).build();
    }

    private static Part codeResult(Value result) {
        return new Part.ToolResult(
                "",
                CODE_TOOL,
                Value.of(asText(result.get("output"))),
                !result.get("outcome").text().equals("OUTCOME_OK"));
    }

    private static String asText(Value value) {
        return value.isAbsent() ? "" : value.isText() ? value.text() : Json.write(value);
    }
}
