package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** A Chat Completions server whose replies a test writes. */
final class LoopbackModel implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    final AtomicInteger requests = new AtomicInteger();
    volatile Value lastRequest = Value.MISSING;

    /** A status and a body; with a null body, the connection is dropped. */
    record Answer(int status, String body) {
        /** A reply that calls one tool with no arguments, and ends for this reason. */
        static Answer calling(String tool, String finish) {
            return new Answer(200, """
                    {"choices": [{"finish_reason": "%s", "message": {"role": "assistant", "tool_calls":
                     [{"id": "1", "type": "function", "function": {"name": "%s", "arguments": "{}"}}]}}]}""".formatted(finish, tool));
        }

        static Answer saying(String text) {
            return new Answer(200, """
                    {"model": "m-1", "usage": {"prompt_tokens": 3, "completion_tokens": 1},
                     "choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": "%s"}}]}""".formatted(text));
        }
    }

    interface Script {
        Answer answer(String question) throws InterruptedException;
    }

    LoopbackModel(Script script) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
        server.setExecutor(threads);
        server.createContext("/", exchange -> serve(exchange, script));
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    /** This model as the target of an eval file, with more keys. */
    String target(String keys) {
        return "{type: openai, model: m, base_url: '%s', %s}".formatted(url(), keys);
    }

    /** Writes an eval of this model, whose case "cN" asks "N" and expects "yes". */
    Path writeEval(Path folder, int cases, int trials, int retries) throws IOException {
        Files.write(
                folder.resolve("cases.jsonl"),
                IntStream.range(0, cases)
                        .mapToObj(i -> "{\"id\": \"c" + i + "\", \"input\": \"" + i + "\", \"expected\": \"yes\"}")
                        .toList());
        return Files.writeString(folder.resolve("eval.yaml"), """
                name: live
                target: {type: openai, model: m, base_url: "%s", retries: %s}
                suites: [{name: s, kind: capability, cases: cases.jsonl, trials: %s, graders: [equals]}]
                """.formatted(url(), retries, trials));
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange, Script script) throws IOException {
        try (exchange) {
            Value request = Json.parse(exchange.getRequestBody().readAllBytes());
            String question = request.at("/messages/0/content").text();
            lastRequest = request;
            requests.incrementAndGet();
            Answer answer = script.answer(question);
            if (answer.body() != null) {
                exchange.getResponseHeaders().add("retry-after-ms", "1");
                exchange.sendResponseHeaders(answer.status(), 0);
                exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
            }
        } catch (Json.MalformedException | InterruptedException e) {
            throw new IOException(e);
        }
    }
}
