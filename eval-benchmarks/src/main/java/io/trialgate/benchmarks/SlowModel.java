package io.trialgate.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A model on loopback that answers after a fixed time. */
final class SlowModel implements AutoCloseable {
    private static final String REPLY = """
            {"model": "m", "usage": {"prompt_tokens": 9, "completion_tokens": 1},
             "choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": "%s"}}]}""";

    private static final String CHUNK = """
            data: {"id":"chatcmpl-0123456789abcdefghijklmnopqrs","object":"chat.completion.chunk","created":1700000000,\
            "model":"m","service_tier":"default","system_fingerprint":"fp_0123456789","choices":[%s],"usage":%s}

            """;
    private static final String CHOICE = "{\"index\":0,\"delta\":{%s},\"logprobs\":null,\"finish_reason\":%s}";

    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final HttpServer server;

    /** A model that says "yes". */
    SlowModel(long millis) throws IOException {
        this(millis, request -> "yes");
    }

    /** A model that streams "yes" so many times. Each word is an event of its own, and they are spread over the time. */
    SlowModel(long millis, int words) throws IOException {
        byte[] word = CHUNK.formatted(CHOICE.formatted("\"content\":\"yes \"", null), null)
                .getBytes(UTF_8);
        byte[] end = (CHUNK.formatted(CHOICE.formatted("", "\"stop\""), null)
                        + CHUNK.formatted("", "{\"prompt_tokens\":9,\"completion_tokens\":" + words + "}")
                        + "data: [DONE]\n\n")
                .getBytes(UTF_8);
        server = serve(exchange -> {
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            for (int i = 1; i <= words; i++) {
                var unused =
                        clock.schedule(() -> send(exchange, word), 1000 * millis * i / words, TimeUnit.MICROSECONDS);
            }
            var unused = clock.schedule(
                    () -> {
                        try (exchange) {
                            send(exchange, end);
                        }
                    },
                    millis,
                    TimeUnit.MILLISECONDS);
        });
    }

    /** A model whose answer, which must need no escape in JSON, depends on the request's body. */
    SlowModel(long millis, UnaryOperator<String> answer) throws IOException {
        server = serve(exchange -> {
            String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            byte[] reply = REPLY.formatted(answer.apply(request)).getBytes(UTF_8);
            var unused = clock.schedule(() -> reply(exchange, reply), millis, TimeUnit.MILLISECONDS);
        });
    }

    private static HttpServer serve(HttpHandler handler) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxIdleConnections", "2000");
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 2000);
        server.createContext("/", handler);
        server.start();
        return server;
    }

    /** The model as an eval file's target or simulated user. */
    String target() {
        return "{type: openai, model: m, retries: 0, base_url: 'http://127.0.0.1:"
                + server.getAddress().getPort() + "/v1'}";
    }

    static Stream<Value> cases(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Value.object()
                        .put("input", "Is " + i + " a number?")
                        .put("expected", "yes")
                        .build());
    }

    @Override
    public void close() {
        server.stop(0);
        clock.shutdownNow();
    }

    private static void send(HttpExchange exchange, byte[] events) {
        try {
            exchange.getResponseBody().write(events);
            exchange.getResponseBody().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void reply(HttpExchange exchange, byte[] reply) {
        try (exchange) {
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
