package com.example;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.stereotype.Service;

/** Sends a support ticket to a team. */
@Service
public class Triage {
    public enum Team {
        BILLING,
        SHIPPING
    }

    public record Ticket(String subject, String body) {}

    public record Route(Team team) {}

    private final ChatClient chat;

    Triage(ChatClient.Builder builder) {
        chat = builder.defaultSystem("Route the ticket.").build();
    }

    public Route route(Ticket ticket) {
        return chat.prompt().user(ticket.subject() + "\n" + ticket.body()).call().entity(Route.class);
    }
}
