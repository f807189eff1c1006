package io.trialgate.testkit.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A server on loopback that stands in for a provider of JSON over HTTP, in any {@link Backend.State}. It takes any path,
 * and stops when the test ends. A rate limit is status 429, an outage 503, a refused key 401 and a context overflow 400.
 */
public final class HttpStandIn {
    private static final String JSON = "application/json";
    private static final int MAX_WAITING_CONNECTIONS = 64;

    private final Backend backend;
    private final String type;
    /** Takes the request's body and the reply that the backend has for it. */
    private final BiFunction<String, ScriptedReply, String> writer;

    private final String overflow;

    private HttpStandIn(
            Backend backend, String type, BiFunction<String, ScriptedReply, String> writer, Object overflow) {
        this.backend = backend;
        this.type = type;
        this.writer = writer;
        this.overflow = json(overflow);
    }

    /**
     * Starts a server, and returns its address, such as {@code http://127.0.0.1:40123}.
     *
     * @param writer gives the body of a reply, as maps and lists or anything else that {@link Value#from} takes
     * @param overflow the body with which the provider reports a context overflow
     */
    public static String start(Backend backend, Function<ScriptedReply, ?> writer, Object overflow) {
        return new HttpStandIn(backend, JSON, (body, reply) -> json(writer.apply(reply)), overflow).listen();
    }

    /** Like {@link #start}, for a provider that replies with server-sent events. The writer gives each event's data. */
    public static String startStreaming(Backend backend, Function<ScriptedReply, List<?>> writer, Object overflow) {
        return new HttpStandIn(backend, "text/event-stream", (body, reply) -> events(writer.apply(reply)), overflow)
                .listen();
    }

    /** Like {@link #start}, for an embedding model. The writer is given the request's JSON. */
    public static String startEmbedding(Backend backend, Function<Value, ?> writer, Object overflow) {
        return new HttpStandIn(backend, JSON, (body, reply) -> json(writer.apply(parse(body))), overflow).listen();
    }

    private static Value parse(String body) {
        try {
            return Json.parse(body);
        } catch (Json.MalformedException e) {
            throw new IllegalArgumentException("the request is not JSON", e);
        }
    }

    private String listen() {
        try {
            InetAddress loopback = InetAddress.getLoopbackAddress();
            HttpServer server = HttpServer.create(new InetSocketAddress(loopback, 0), MAX_WAITING_CONNECTIONS);
            server.createContext("/", this::handle);
            server.start();
            String address = "http://" + InetAddresses.toUriString(loopback) + ":"
                    + server.getAddress().getPort();
            if (backend.state() == Backend.State.UNREACHABLE) {
                server.stop(0);
            } else {
                backend.closeAfterwards(() -> server.stop(0));
            }
            return address;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        ScriptedReply reply = backend.replyTo(body);
        switch (backend.state()) {
            case ECHOING -> answer(exchange, body, reply);
            case THROTTLING -> send(exchange, 429, JSON, "{}");
            case UNAVAILABLE -> send(exchange, 503, JSON, "{}");
            case REFUSING_KEY -> send(exchange, 401, JSON, "{}");
            case FAILING -> send(exchange, 400, JSON, overflow);
            case HANGING, UNREACHABLE -> {}
        }
    }

    private void answer(HttpExchange exchange, String body, ScriptedReply reply) throws IOException {
        try {
            send(exchange, 200, type, writer.apply(body, reply));
        } catch (RuntimeException e) {
            // The server would swallow it, and the adapter's failure could then pass for a refusal of the reply.
            backend.closeAfterwards(() -> {
                throw new AssertionError("the stand-in could not write its reply", e);
            });
            throw e;
        }
    }

    private static void send(HttpExchange exchange, int status, String type, String body) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    private static String json(Object data) {
        return Json.write(Value.from(data));
    }

    /** Text is sent as it is, since some protocols end with a word such as {@code [DONE]}. */
    private static String events(List<?> events) {
        return events.stream()
                .map(data -> "data: " + (data instanceof String text ? text : json(data)) + "\n\n")
                .collect(joining());
    }
}
