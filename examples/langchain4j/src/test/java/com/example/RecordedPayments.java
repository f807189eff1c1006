package com.example;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.World;
import java.util.Map;

/** Payments that reach the attempt's own ledger through Trialgate, which checks and records each call. */
record RecordedPayments(Attempt attempt) implements Payments {
    static final World<Ledger> WORLD = World.<Ledger>of(
                    "1", fixture -> new Ledger(), ledger -> Map.of("refunds", ledger.refunds()))
            .tool(
                    Tool.read("is_refunded", "Whether an order was refunded.").parameter("order", "integer"),
                    (ledger, arguments) -> ledger.isRefunded(order(arguments)))
            .tool(Tool.write("refund", "Refund an order.").parameter("order", "integer"), (ledger, arguments) -> {
                ledger.refund(order(arguments));
                return "ok";
            });

    @Override
    public void refund(int order) {
        call("refund", order);
    }

    @Override
    public boolean isRefunded(int order) {
        return call("is_refunded", order).isTrue();
    }

    private Value call(String tool, int order) {
        try {
            ToolResult result = attempt.call(tool, Map.of("order", order));
            if (result.failed()) {
                throw new IllegalStateException(result.text());
            }
            return result.value();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the trial was stopped", e);
        }
    }

    private static int order(Value arguments) {
        return arguments.get("order").number().intValueExact();
    }
}
