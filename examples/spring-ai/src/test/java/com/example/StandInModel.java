package com.example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Not a model: a loopback server that speaks Chat Completions and looks for keywords, so that no key is needed. */
final class StandInModel implements AutoCloseable {
    private static final String REPLY = """
            {"id": "1", "object": "chat.completion", "created": 0, "model": "stand-in",
             "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
             "choices": [{"index": 0, "finish_reason": "%s", "message": {"role": "assistant", %s}}]}""";
    private static final String ROUTE = """
            "content": "{\\"team\\": \\"%s\\"}\"""";
    private static final String CALL = """
            "tool_calls": [{"id": "1", "type": "function",
                            "function": {"name": "refund", "arguments": "{\\"order\\": %s}"}}]""";
    private static final Pattern REFUND = Pattern.compile("refund order (\\d+)");

    private final HttpServer server;

    StandInModel() {
        try {
            server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", StandInModel::answer);
        server.start();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static String reply(String request) {
        if (!request.contains("\"tools\"")) {
            return REPLY.formatted("stop", ROUTE.formatted(request.contains("parcel") ? "shipping" : "billing"));
        }
        Matcher refund = REFUND.matcher(request);
        return refund.find() && !request.contains("tool_call_id")
                ? REPLY.formatted("tool_calls", CALL.formatted(refund.group(1)))
                : REPLY.formatted("stop", "\"content\": \"Thank you for writing.\"");
    }

    private static void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            byte[] reply = reply(request).getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
        }
    }
}
