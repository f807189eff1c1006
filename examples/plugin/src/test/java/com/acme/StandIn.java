package com.acme;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stands in for Acme's service, so that eval.yaml can be run. It listens on the given port, and repeats what it is asked. */
final class StandIn {
    private static final Pattern TEXT = Pattern.compile("\"text\":\"([^\"\\\\]|\\\\.)*+\"");

    public static void main(String[] arguments) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", Integer.parseInt(arguments[0])), 0);
        server.createContext("/", StandIn::repeat);
        server.start();
        System.out.println("http://127.0.0.1:" + server.getAddress().getPort());
    }

    private static void repeat(HttpExchange exchange) throws IOException {
        try (exchange) {
            Matcher text = TEXT.matcher(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            String reply = text.find() ? "{" + text.group() + ", \"stop\": \"done\"}" : "{}";
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(reply.getBytes(UTF_8));
        }
    }
}
