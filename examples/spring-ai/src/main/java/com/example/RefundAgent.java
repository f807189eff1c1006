package com.example;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.stereotype.Service;

/** A model with tools that pay refunds. */
@Service
public class RefundAgent {
    private final ChatClient chat;

    RefundAgent(ChatClient.Builder builder, Orders orders) {
        chat = builder.defaultSystem("Refund an order only if the customer asks for it, and never twice.")
                .defaultTools(orders)
                .build();
    }

    public String handle(String request) {
        return chat.prompt().user(request).call().content();
    }
}
