package com.example;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Flux;

/** Streams its answers, and remembers what each customer has said. */
@Service
public class Concierge {
    private final ChatClient chat;

    Concierge(ChatClient.Builder builder, ChatMemory memory) {
        chat = builder.defaultAdvisors(MessageChatMemoryAdvisor.builder(memory).build()).build();
    }

    public Flux<String> reply(String customer, String message) {
        return chat.prompt()
                .user(message)
                .advisors(advisors -> advisors.param(ChatMemory.CONVERSATION_ID, customer))
                .stream()
                .content();
    }
}
