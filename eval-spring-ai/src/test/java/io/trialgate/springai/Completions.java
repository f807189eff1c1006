package io.trialgate.springai;

import java.util.List;
import java.util.Map;

/** Replies in OpenAI's Chat Completions protocol. */
final class Completions {
    private Completions() {}

    static Object whole(Map<String, ?> message, String finishReason, Object usage) {
        return body(
                "chat.completion",
                List.of(Map.of("index", 0, "message", message, "finish_reason", finishReason)),
                usage);
    }

    /** The data of each event. The usage comes last, in a chunk with no choices. */
    static List<?> chunks(Map<String, ?> message, String finishReason, Object usage) {
        return List.of(
                chunk(Map.of("index", 0, "delta", Map.of("role", "assistant", "content", ""))),
                chunk(Map.of("index", 0, "delta", message)),
                chunk(Map.of("index", 0, "delta", Map.of(), "finish_reason", finishReason)),
                body("chat.completion.chunk", List.of(), usage),
                "[DONE]");
    }

    static Map<String, Object> call(int index, String id, String name, String arguments) {
        return Map.of(
                "index", index, "id", id, "type", "function", "function", Map.of("name", name, "arguments", arguments));
    }

    static Map<String, Object> usage(int input, int output) {
        return Map.of("prompt_tokens", input, "completion_tokens", output, "total_tokens", input + output);
    }

    private static Object chunk(Object choice) {
        return Map.of(
                "id",
                "1",
                "object",
                "chat.completion.chunk",
                "created",
                1,
                "model",
                "m-2027",
                "choices",
                List.of(choice));
    }

    private static Object body(String type, List<?> choices, Object usage) {
        return Map.of("id", "1", "object", type, "created", 1, "model", "m-2027", "choices", choices, "usage", usage);
    }
}
