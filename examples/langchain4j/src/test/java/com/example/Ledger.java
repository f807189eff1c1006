package com.example;

import java.util.ArrayList;
import java.util.List;

/** Payments in memory. Like many real systems, it pays as often as it is asked to. */
final class Ledger implements Payments {
    private final List<Integer> refunds = new ArrayList<>();

    @Override
    public void refund(int order) {
        refunds.add(order);
    }

    @Override
    public boolean isRefunded(int order) {
        return refunds.contains(order);
    }

    List<Integer> refunds() {
        return List.copyOf(refunds);
    }
}
