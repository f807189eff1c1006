package com.example;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.stereotype.Service;

/** The service under test: it sends a support ticket to a team. */
@Service
public class Triage {
    static final String INSTRUCTIONS =
            "Route the ticket. Reply with a JSON object whose key 'team' is billing or shipping.";

    private final ChatClient chat;

    Triage(ChatClient.Builder chat) {
        this.chat = chat.defaultSystem(INSTRUCTIONS).build();
    }

    public String route(String ticket) {
        return chat.prompt().user(ticket).call().content();
    }
}
