package io.trialgate.langchain4j.internal;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.PdfFileContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns Trialgate's messages into LangChain4j's. */
public final class ChatMessages {
    private ChatMessages() {}

    /** Throws the environment's failure if a message has a role or a part that LangChain4j cannot send. */
    static List<ChatMessage> of(List<Message> messages) throws Failure {
        Map<String, String> toolsByCall = new HashMap<>();
        List<ChatMessage> converted = new ArrayList<>();
        for (Message message : messages) {
            message.parts(Part.ToolCall.class).forEach(call -> toolsByCall.put(call.id(), call.name()));
            converted.add(
                    switch (message.role()) {
                        case SYSTEM, DEVELOPER -> SystemMessage.from(onlyText(message));
                        case USER ->
                            UserMessage.builder()
                                    .name(message.name())
                                    .contents(contents(message))
                                    .build();
                        case ASSISTANT -> assistant(message);
                        case TOOL -> result(message.parts(Part.ToolResult.class).get(0), toolsByCall);
                        case OTHER -> throw unsendable("the role " + Words.quote(message.roleName()));
                    });
        }
        return converted;
    }

    /** A user's message as text, images and PDFs, in its order. */
    public static List<Content> contents(Message message) throws Failure {
        List<Content> contents = new ArrayList<>();
        for (Part part : message.parts()) {
            if (part instanceof Part.Text text) {
                contents.add(TextContent.from(text.text()));
            } else if (part instanceof Part.Media media && media.attachment() != null) {
                contents.add(content(media.attachment()));
            } else if (part.source().at("/image_url/url").isText()) {
                contents.add(image(part.source().at("/image_url/url").text()));
            } else {
                throw unsendable("a part of the type "
                        + Words.quote(part.source().get("type").text()));
            }
        }
        return contents;
    }

    private static Content content(Attachment attachment) throws Failure {
        try {
            String data = Base64.getEncoder().encodeToString(attachment.bytes());
            return attachment.isImage()
                    ? ImageContent.from(data, attachment.mediaType())
                    : PdfFileContent.from(data, attachment.mediaType());
        } catch (IOException e) {
            throw Failure.environment("the attachment " + attachment + " cannot be read: " + e.getMessage())
                    .withoutRetry();
        }
    }

    private static Content image(String address) {
        String[] inline = address.split("^data:|;base64,", 3);
        return inline.length == 3 ? ImageContent.from(inline[2], inline[1]) : ImageContent.from(address);
    }

    private static AiMessage assistant(Message message) throws Failure {
        AiMessage.Builder assistant = AiMessage.builder()
                .text(Strings.emptyToNull(onlyText(message)))
                .toolExecutionRequests(message.parts(Part.ToolCall.class).stream()
                        .map(call -> ToolExecutionRequest.builder()
                                .id(call.id())
                                .name(call.name())
                                .arguments(call.argumentsText())
                                .build())
                        .toList());
        for (Part.Opaque part : message.parts(Part.Opaque.class)) {
            Value item = part.source();
            if (item.get("type").text().equals(ChatReplies.ITEM_TYPE)) {
                assistant
                        .thinking(Strings.emptyToNull(item.get("thinking").text()))
                        .attributes(Maps.transformValues(
                                item.get("attributes").fields(),
                                value -> value.isText() ? value.text() : value.as(Object.class)));
            }
        }
        return assistant.build();
    }

    /** Some providers find a result's call by its tool's name, which the chat form leaves out. */
    private static ChatMessage result(Part.ToolResult result, Map<String, String> toolsByCall) {
        return ToolExecutionResultMessage.builder()
                .id(result.callId())
                .toolName(toolsByCall.getOrDefault(result.callId(), result.name()))
                .text(result.text())
                .isError(result.failed())
                .build();
    }

    private static String onlyText(Message message) throws Failure {
        if (!message.parts(Part.Media.class).isEmpty()) {
            throw unsendable("a file in a message of the role " + Words.quote(message.roleName()));
        }
        return message.text();
    }

    private static Failure unsendable(String what) {
        return Failure.environment("LangChain4j cannot send " + what).withoutRetry();
    }
}
