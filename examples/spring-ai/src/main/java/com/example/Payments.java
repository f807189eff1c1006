package com.example;

/** The payment system. A call that throws may still have gone through. */
public interface Payments {
    void refund(int order);

    boolean isRefunded(int order);
}
