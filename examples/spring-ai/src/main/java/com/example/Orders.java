package com.example;

import java.util.ArrayList;
import java.util.List;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.stereotype.Component;

/** The agent's tools. Like many payment systems, it pays as often as it is asked to. */
@Component
public class Orders {
    private final List<Integer> refunds = new ArrayList<>();

    @Tool(description = "Refund an order in full.")
    public String refund(int order) {
        refunds.add(order);
        return "refunded";
    }

    @Tool(description = "Whether an order was refunded.")
    public boolean isRefunded(int order) {
        return refunds.contains(order);
    }
}
