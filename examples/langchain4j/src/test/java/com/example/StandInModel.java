package com.example;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Not a model: a loopback server that speaks Chat Completions and looks for "3 lamps", so that no key is needed. */
record StandInModel(HttpServer server) implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern ORDER = Pattern.compile("(\\d+) (\\w+)s\\b");

    static StandInModel start() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/chat/completions", exchange -> {
            String question = JSON.readTree(exchange.getRequestBody()).at("/messages/1/content").asText();
            Map<String, String> message = Map.of("role", "assistant", "content", answer(question));
            exchange.sendResponseHeaders(200, 0);
            JSON.writeValue(
                    exchange.getResponseBody(),
                    Map.of("choices", List.of(Map.of("finish_reason", "stop", "message", message))));
        });
        server.start();
        return new StandInModel(server);
    }

    private static String answer(String question) {
        Matcher order = ORDER.matcher(question);
        return order.find() ? "{\"item\": \"%s\", \"quantity\": %s}".formatted(order.group(2), order.group(1)) : "{}";
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
