package io.trialgate.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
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
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Runs 2,000 cases against a model on loopback that takes a fixed time to reply. */
public class LiveRunBenchmark extends WholeProcess {
    private static final int CASES = 2000;
    private static final byte[] REPLY = """
            {"model": "m", "usage": {"prompt_tokens": 9, "completion_tokens": 1},
             "choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": "yes"}}]}""".getBytes(UTF_8);

    /** The concurrency, and the milliseconds that a reply takes. With no overhead these take 3.2 and 4 seconds. */
    @Param({"64x100", "1000x2000"})
    public String load = "";

    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private @Nullable HttpServer server;

    @Setup
    public void serve() throws IOException {
        long delay = Long.parseLong(part(1));
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxIdleConnections", "2000");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 2000);
        server.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            var unused = clock.schedule(() -> reply(exchange), delay, TimeUnit.MILLISECONDS);
        });
        server.start();
        write(
                "{type: openai, model: m, retries: 0, base_url: 'http://127.0.0.1:"
                        + server.getAddress().getPort() + "/v1'}",
                "[equals]",
                IntStream.range(0, CASES)
                        .mapToObj(i -> Value.object()
                                .put("input", "Is " + i + " a number?")
                                .put("expected", "yes")
                                .build()));
    }

    @Benchmark
    public void command() throws Exception {
        run(CASES, "--concurrency", part(0));
    }

    @TearDown
    public void stop() {
        requireNonNull(server).stop(0);
        clock.shutdownNow();
    }

    private String part(int index) {
        return Splitter.on('x').splitToList(load).get(index);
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
