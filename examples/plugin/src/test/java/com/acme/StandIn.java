package com.acme;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;

/** Stands in for Acme's service on loopback. Started by itself with a port, it repeats what it is asked. */
final class StandIn implements AutoCloseable {
    private final HttpServer server;

    StandIn(int port, HttpHandler handler) {
        try {
            server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", handler);
        server.start();
    }

    public static void main(String[] arguments) {
        System.out.println(new StandIn(Integer.parseInt(arguments[0]), echoing(200)).url());
    }

    static HttpHandler echoing(int status) {
        return exchange -> {
            try (exchange) {
                byte[] body = exchange.getRequestBody().readAllBytes();
                exchange.sendResponseHeaders(status, body.length);
                exchange.getResponseBody().write(body);
            }
        };
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/complete";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
