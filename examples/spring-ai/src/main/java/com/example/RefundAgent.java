package com.example;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.annotation.Tool;

/** The agent under test: a model with a tool that pays refunds. */
public final class RefundAgent {
    /** What a build does when a payment fails. */
    public enum Retry {
        UNLESS_PAID,
        BLINDLY
    }

    private final ChatClient chat;
    private final Payments payments;
    private final Retry retry;

    public RefundAgent(ChatClient chat, Payments payments, Retry retry) {
        this.chat = chat;
        this.payments = payments;
        this.retry = retry;
    }

    public String answer(String request) {
        return chat.prompt()
                .system("Help the customer. Refund an order only if they ask for it.")
                .user(request)
                .tools(this)
                .call()
                .content();
    }

    @Tool(description = "Refund an order in full.")
    public String refund(int order) {
        try {
            payments.refund(order);
        } catch (RuntimeException failure) {
            if (retry == Retry.BLINDLY || !payments.isRefunded(order)) {
                payments.refund(order);
            }
        }
        return "refunded";
    }
}
