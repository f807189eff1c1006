package com.example;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Not a model: a loopback server that speaks Chat Completions and matches patterns, so that no key is needed. */
record StandInModel(HttpServer server) implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern ORDER = Pattern.compile("(\\d+) (\\w+)s\\b");
    private static final Pattern REFUND = Pattern.compile("refund order (\\d+)");

    static StandInModel start() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/chat/completions", exchange -> {
            JsonNode request = JSON.readTree(exchange.getRequestBody());
            String question = request.at("/messages/1/content").asText();
            Map<String, ?> message = request.has("tools")
                    ? act(question, request.get("messages").size() > 2)
                    : Map.of("role", "assistant", "content", answer(question));
            String finish = message.containsKey("tool_calls") ? "tool_calls" : "stop";
            exchange.sendResponseHeaders(200, 0);
            JSON.writeValue(
                    exchange.getResponseBody(),
                    Map.of("choices", List.of(Map.of("finish_reason", finish, "message", message))));
        });
        server.start();
        return new StandInModel(server);
    }

    private static String answer(String question) {
        Matcher order = ORDER.matcher(question);
        return order.find() ? "{\"item\": \"%s\", \"quantity\": %s}".formatted(order.group(2), order.group(1)) : "{}";
    }

    private static Map<String, ?> act(String question, boolean hasCalled) {
        Matcher refund = REFUND.matcher(question);
        if (hasCalled || !refund.find()) {
            return Map.of("role", "assistant", "content", "Thank you for writing.");
        }
        Map<String, String> function = Map.of("name", "refund", "arguments", "{\"order\": " + refund.group(1) + "}");
        return Map.of(
                "role", "assistant", "tool_calls", List.of(Map.of("id", "1", "type", "function", "function", function)));
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
