package io.trialgate.domain.message;

import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a message. */
public sealed interface Part {
    /** What stood for the part in the message's {@code content}, untouched. Missing for a part that stood elsewhere. */
    default Value source() {
        return Value.MISSING;
    }

    /** What was said. A refusal is text too. */
    record Text(String text, Value source) implements Part {
        public Text(String text) {
            this(text, Value.MISSING);
        }
    }

    /**
     * An image, a recording or a document.
     *
     * @param attachment a case's attachment, which the source only names; null if the source holds the content or its address
     */
    record Media(Value source, @Nullable Attachment attachment) implements Part {
        public Media(Value source) {
            this(source, null);
        }

        public Media(Attachment attachment) {
            this(attachment.toValue(), attachment);
        }
    }

    /**
     * A request to run a tool.
     *
     * @param id empty if it has none
     * @param arguments as they were written: an object, or text that ought to be JSON. Missing if none were stated
     * @param failed whether the call itself is marked as invalid or failed, whatever its result says
     */
    record ToolCall(String id, String name, Value arguments, boolean failed) implements Part {
        /** The arguments as JSON text; an empty object if there are none. */
        public String argumentsText() {
            String text = asText(arguments);
            return text.isBlank() ? "{}" : text;
        }
    }

    /**
     * What a tool answered.
     *
     * @param callId empty if it has none
     * @param name the tool's name; empty if it is not stated
     */
    record ToolResult(String callId, String name, Value content, boolean failed) implements Part {
        /** The content as text; JSON if it is not text. */
        public String text() {
            return asText(content);
        }
    }

    /**
     * What a model thought or remarked on its way to an answer, which is never the answer.
     *
     * @param text empty if the provider hid it
     */
    record Reasoning(String text, Value source) implements Part {}

    /** A part that means something only to its provider. */
    record Opaque(Value source) implements Part {}

    private static String asText(Value value) {
        return value.isAbsent()
                ? ""
                : value.isText()
                        ? value.text()
                        : JsonWriter.asGiven().value(value).toString();
    }
}
