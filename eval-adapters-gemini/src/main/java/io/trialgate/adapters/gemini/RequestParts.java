package io.trialgate.adapters.gemini;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.http.InlineFiles;
import io.trialgate.support.provider.ToolNames;
import io.trialgate.support.transcript.CallReader;
import java.util.ArrayList;
import java.util.List;

/** Writes the parts of a message that Gemini did not write. Throws {@link IllegalArgumentException} for one that it cannot carry. */
record RequestParts(InlineFiles files, ToolNames names) {
    /** Gemini 3 refuses a step whose first call has no signature. Google documents this one for calls from elsewhere. */
    private static final String NO_SIGNATURE = "skip_thought_signature_validator";

    List<Value> write(Message message) {
        List<Value> written = new ArrayList<>();
        int calls = 0;
        for (Part part : message.parts()) {
            if (part instanceof Part.ToolCall call) {
                checkArgument(message.role() == Role.ASSISTANT, "only the assistant calls tools");
                written.add(call(call, signature(message, calls++)));
            } else if (part instanceof Part.Media media) {
                written.add(Value.object().put("inlineData", inlineData(media)).build());
            } else {
                checkArgument(part instanceof Part.Text, "Gemini has no place for its part %s", typeOf(part));
                String text = ((Part.Text) part).text();
                // OpenAI's form often has an empty text beside calls, and Gemini refuses an empty part.
                if (!text.isEmpty() || message.parts().size() == 1) {
                    written.add(Value.object().put("text", text).build());
                }
            }
        }
        checkArgument(!written.isEmpty(), "it has no content");
        return written;
    }

    /** A conversation from Gemini's OpenAI-compatible endpoint has its signatures. */
    private static Value signature(Message message, int call) {
        Value recorded = message.source().get("tool_calls").get(call).at("/extra_content/google/thought_signature");
        return recorded.isText() ? recorded : call == 0 ? Value.of(NO_SIGNATURE) : Value.MISSING;
    }

    private Value call(Part.ToolCall call, Value signature) {
        Value arguments = CallReader.parsedArguments(call);
        checkArgument(!call.name().isBlank(), "one of its calls names no function");
        checkArgument(
                arguments.isObject(), "the arguments of its call of %s are no JSON object", Words.quote(call.name()));
        Value function = Value.object()
                .put("id", call.id().isEmpty() ? null : call.id())
                .put("name", names.alias(call.name()))
                .put("args", arguments)
                .build();
        return Value.object()
                .put("functionCall", function)
                .put("thoughtSignature", signature)
                .build();
    }

    private Value inlineData(Part.Media part) {
        Value audio = part.source().get("input_audio");
        if (audio.get("data").isText() && audio.get("format").isText()) {
            return blob("audio/" + audio.get("format").text(), audio.get("data").text());
        }
        Value detail = part.source().at("/image_url/detail");
        checkArgument(
                detail.isAbsent() || detail.text().equals("auto"),
                "Gemini has no place for an image's 'detail'; set mediaResolution in parameters instead");
        return files.add(part)
                .map(file -> blob(file.mediaType(), file.base64()))
                .orElseThrow(() -> new IllegalArgumentException(
                        "its part " + typeOf(part) + " does not hold the file; use attachments or a data URL"));
    }

    private static Value blob(String mediaType, String base64) {
        return Value.object().put("mimeType", mediaType).put("data", base64).build();
    }

    private static String typeOf(Part part) {
        Value type = part.source().get("type");
        return type.isText() ? Words.quote(type.text()) : "with no type";
    }
}
