package com.example;

import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.SystemMessage;

/** Helps one customer, with the shop's tools and a memory of the conversation. */
public interface Support {
    @SystemMessage("Help the customer. Refund an order only if they ask for it.")
    String chat(String message);

    static Support create(ChatModel model, Shop shop) {
        return AiServices.builder(Support.class)
                .chatModel(model)
                .tools(shop)
                .chatMemory(MessageWindowChatMemory.withMaxMessages(20))
                .build();
    }
}
