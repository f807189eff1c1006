package com.example;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Not a model: it matches patterns, so that no key is needed. Put your own ChatModel in its place. */
final class StandInModel implements ChatModel {
    @Override
    public ChatResponse doChat(ChatRequest request) {
        return ChatResponse.builder()
                .aiMessage(reply(request.messages()))
                .finishReason(FinishReason.STOP)
                .build();
    }

    private static AiMessage reply(List<ChatMessage> messages) {
        if (!(messages.get(messages.size() - 1) instanceof UserMessage question)) {
            return AiMessage.from("That is done.");
        }
        String text = question.singleText();
        return find("information:\\s+(.*)", text, page -> AiMessage.from(page.group(1) + " [1]"))
                .or(() -> find("(\\d+) (\\w+)s\\b", text, StandInModel::order))
                .or(() -> find("refund order (\\d+)", text, StandInModel::refund))
                .or(() -> find("I am (\\w+)", messages.toString(), name -> AiMessage.from("Hello, " + name.group(1))))
                .orElse(AiMessage.from("Thank you for writing."));
    }

    private static AiMessage order(MatchResult order) {
        return AiMessage.from("{\"item\": \"%s\", \"quantity\": %s}".formatted(order.group(2), order.group(1)));
    }

    private static AiMessage refund(MatchResult order) {
        String arguments = "{\"order\": " + order.group(1) + "}";
        return AiMessage.from(ToolExecutionRequest.builder().name("refund").arguments(arguments).build());
    }

    private static Optional<AiMessage> find(String pattern, String text, Function<MatchResult, AiMessage> reply) {
        return Pattern.compile(pattern).matcher(text).results().findFirst().map(reply);
    }
}
