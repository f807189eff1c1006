package com.example;

import dev.langchain4j.service.SystemMessage;

/** Turns a customer's message into an order. */
public interface OrderReader {
    record Order(String item, int quantity) {}

    @SystemMessage("Read the order. Give the item in the singular.")
    Order read(String message);
}
