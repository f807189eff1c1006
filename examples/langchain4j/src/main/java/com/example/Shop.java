package com.example;

import dev.langchain4j.agent.tool.Tool;
import java.util.ArrayList;
import java.util.List;

/** The agent's tools. Like many real systems, it pays as often as it is asked to. */
public final class Shop {
    private final List<Integer> refunds = new ArrayList<>();

    @Tool("Say whether an order was refunded.")
    public boolean isRefunded(int order) {
        return refunds.contains(order);
    }

    @Tool("Refund an order in full.")
    public void refund(int order) {
        refunds.add(order);
    }
}
