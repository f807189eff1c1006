package io.trialgate.springai;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.TextFiles;
import io.trialgate.support.http.InlineFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.content.Media;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.util.MimeType;

/** Turns Trialgate's messages into Spring AI's. */
final class SpringMessages {
    private SpringMessages() {}

    /** Throws an {@link IllegalArgumentException} for a role or a part that Spring AI has no place for. */
    static List<org.springframework.ai.chat.messages.Message> of(List<Message> messages) {
        List<org.springframework.ai.chat.messages.Message> converted = new ArrayList<>();
        Map<String, String> toolsByCall = new HashMap<>();
        for (Message message : messages) {
            checkArgument(
                    message.role() == Role.USER
                            || message.parts(Part.Media.class).isEmpty(),
                    "only a user's message can hold an image or a document");
            checkArgument(
                    message.role() == Role.ASSISTANT
                            || message.parts(Part.Opaque.class).isEmpty(),
                    "a message has a part of a type that Spring AI does not know");
            message.parts(Part.ToolCall.class).forEach(call -> toolsByCall.put(call.id(), call.name()));
            converted.add(
                    switch (message.role()) {
                        case SYSTEM, DEVELOPER -> new SystemMessage(message.text());
                        case USER -> user(message);
                        case ASSISTANT -> assistant(message);
                        case TOOL -> results(message, toolsByCall, converted);
                        case OTHER ->
                            throw new IllegalArgumentException(
                                    "Spring AI does not know the role " + Words.quote(message.roleName()));
                    });
        }
        return converted;
    }

    static Media media(Attachment attachment) {
        try {
            return Media.builder()
                    .mimeType(MimeType.valueOf(attachment.mediaType()))
                    .data(new ByteArrayResource(attachment.bytes()))
                    // Bedrock takes no dot in a document's name.
                    .name(attachment.fileName().replace('.', '-'))
                    .build();
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "the attachment " + attachment + " could not be sent: " + TextFiles.cause(e), e);
        }
    }

    private static UserMessage user(Message message) {
        return UserMessage.builder()
                .text(message.text())
                .media(message.parts(Part.Media.class).stream()
                        .map(SpringMessages::media)
                        .toList())
                .build();
    }

    private static Media media(Part.Media part) {
        Attachment attachment = part.attachment();
        if (attachment != null) {
            return media(attachment);
        }
        InlineFiles.File file = new InlineFiles()
                .add(part)
                .orElseThrow(() -> new IllegalArgumentException(
                        "an image or a document must be an attachment or a data URL, as Spring AI needs its type"));
        return Media.builder()
                .mimeType(MimeType.valueOf(file.mediaType()))
                .data(new ByteArrayResource(Base64.getDecoder().decode(file.base64())))
                .build();
    }

    static AssistantMessage assistant(Message message) {
        return AssistantMessage.builder()
                .content(message.text())
                .properties(Metadata.restore(message.source().get(Message.PROVIDER_ITEMS)))
                .toolCalls(message.parts(Part.ToolCall.class).stream()
                        .map(call ->
                                new AssistantMessage.ToolCall(call.id(), "function", call.name(), call.argumentsText()))
                        .toList())
                .build();
    }

    /** Takes over the results just before it, since some providers need all the results of one reply in one message. */
    private static ToolResponseMessage results(
            Message message,
            Map<String, String> toolsByCall,
            List<org.springframework.ai.chat.messages.Message> earlier) {
        List<ToolResponse> results = new ArrayList<>();
        if (!earlier.isEmpty() && earlier.get(earlier.size() - 1) instanceof ToolResponseMessage previous) {
            results.addAll(previous.getResponses());
            earlier.remove(earlier.size() - 1);
        }
        Part.ToolResult result = message.parts(Part.ToolResult.class).get(0);
        results.add(new ToolResponse(
                result.callId(), toolsByCall.getOrDefault(result.callId(), result.name()), result.text()));
        return ToolResponseMessage.builder().responses(results).build();
    }
}
