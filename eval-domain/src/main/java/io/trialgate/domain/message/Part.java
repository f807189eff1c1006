package io.trialgate.domain.message;

import io.trialgate.domain.value.Value;

/**
 * A piece of a message. A part's {@code source} is what stood for it in the message's {@code content}, untouched, so
 * that it can be written back. It is missing for a part that stood elsewhere.
 */
public sealed interface Part {
    /** What was said. A refusal is text too. */
    record Text(String text, Value source) implements Part {
        public Text(String text) {
            this(text, Value.MISSING);
        }
    }

    /** An image, a recording or a document. */
    record Attachment(Value source) implements Part {}

    /**
     * A request to run a tool.
     *
     * @param id empty if it has none
     * @param arguments as they were written: an object, or text that ought to be JSON. Missing if none were stated
     * @param failed whether the call itself is marked as invalid or failed, whatever its result says
     */
    record ToolCall(String id, String name, Value arguments, boolean failed) implements Part {}

    /**
     * What a tool answered.
     *
     * @param callId empty if it has none
     * @param name the tool's name; empty if it is not stated
     */
    record ToolResult(String callId, String name, Value content, boolean failed) implements Part {}

    /**
     * What a model thought or remarked on its way to an answer, which is never the answer.
     *
     * @param text empty if the provider hid it
     */
    record Reasoning(String text, Value source) implements Part {}

    /** A part that means something only to its provider. */
    record Opaque(Value source) implements Part {}
}
