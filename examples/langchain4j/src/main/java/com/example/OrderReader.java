package com.example;

import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.SystemMessage;

/** The service under test: it turns a customer's message into an order. */
public interface OrderReader {
    String INSTRUCTIONS = "Read the order. Reply with a JSON object with the keys 'item' (singular) and 'quantity'.";

    @SystemMessage(INSTRUCTIONS)
    String read(String message);

    static OrderReader create(String baseUrl, String apiKey) {
        return AiServices.create(
                OrderReader.class,
                OpenAiChatModel.builder().baseUrl(baseUrl).apiKey(apiKey).modelName("gpt-5-mini").build());
    }
}
