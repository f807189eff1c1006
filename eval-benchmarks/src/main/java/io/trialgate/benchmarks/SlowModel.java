package io.trialgate.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A model on loopback that says "yes" after a fixed time. */
final class SlowModel implements AutoCloseable {
    private static final byte[] REPLY = """
            {"model": "m", "usage": {"prompt_tokens": 9, "completion_tokens": 1},
             "choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": "yes"}}]}""".getBytes(UTF_8);

    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final HttpServer server;

    SlowModel(long millis) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxIdleConnections", "2000");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 2000);
        server.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            var unused = clock.schedule(() -> reply(exchange), millis, TimeUnit.MILLISECONDS);
        });
        server.start();
    }

    /** The model as an eval file's target. */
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

    private static void reply(HttpExchange exchange) {
        try (exchange) {
            exchange.sendResponseHeaders(200, REPLY.length);
            exchange.getResponseBody().write(REPLY);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
