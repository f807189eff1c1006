package io.trialgate.cli;

import com.sun.net.httpserver.HttpServer;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** A service on loopback that keeps the JSON which it is sent. */
final class RecordingServer implements AutoCloseable {
    final List<Value> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    RecordingServer(String reply) throws IOException {
        this(request -> reply);
    }

    RecordingServer(Function<Value, String> replies) throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                Value request = Json.parse(exchange.getRequestBody().readAllBytes());
                requests.add(request);
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(replies.apply(request).getBytes(StandardCharsets.UTF_8));
            } catch (Json.MalformedException e) {
                throw new IOException(e);
            }
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
