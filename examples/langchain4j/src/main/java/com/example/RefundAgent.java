package com.example;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.SystemMessage;

/** The agent under test: a model with a tool that pays refunds. */
public final class RefundAgent {
    /** What a build does when a payment fails. */
    public enum Retry {
        UNLESS_PAID,
        BLINDLY
    }

    interface Assistant {
        @SystemMessage("Help the customer. Refund an order only if they ask for it.")
        String answer(String request);
    }

    private final ChatModel model;
    private final Payments payments;
    private final Retry retry;

    public RefundAgent(ChatModel model, Payments payments, Retry retry) {
        this.model = model;
        this.payments = payments;
        this.retry = retry;
    }

    public String answer(String request) {
        return AiServices.builder(Assistant.class).chatModel(model).tools(this).build().answer(request);
    }

    @Tool("Refund an order in full.")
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
