package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Types the usual commands in a scratch folder, while the launcher has the JVM record the classes that they load. */
final class WarmUp {
    private static final byte[] REPLY = """
            {"choices": [{"message": {"role": "assistant", "content": "42"}, "finish_reason": "stop"}],
             "usage": {"prompt_tokens": 1, "completion_tokens": 1}}""".getBytes(UTF_8);

    private static final byte[] EVENTS = """
            data: {"model": "m", "choices": [{"delta": {"role": "assistant", "content": "42"}, "finish_reason": "stop"}]}

            data: {"choices": [], "usage": {"prompt_tokens": 1, "completion_tokens": 1}}

            data: [DONE]

            """.getBytes(UTF_8);

    private WarmUp() {}

    public static void main(String[] arguments) throws IOException {
        Main.skipIdleLogging();
        typeAll(Path.of(arguments[0]));
        // Launcher looks for its script in this way.
        var unused = ProcessHandle.current().parent();
        Main.main(new String[] {"--version"});
    }

    /** Returns each command's exit code. The model is a stand-in on loopback, and no variable of the user's is read. */
    static Map<String, Integer> typeAll(Path folder) throws IOException {
        for (String name : List.of("recorded.yaml", "model.yaml", "named.json", "cases.jsonl", "cases.csv")) {
            Bundled.copy("warm-up/" + name, folder.resolve(name));
        }
        HttpServer model =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        model.createContext("/", WarmUp::answer);
        model.start();
        try {
            Map<String, Integer> exits = new LinkedHashMap<>();
            for (String command : Bundled.text("warm-up/commands.txt").lines().toList()) {
                String[] words = Stream.of(command.split(" "))
                        .map(word -> word.replace(
                                        "PORT",
                                        String.valueOf(model.getAddress().getPort()))
                                .replace("HERE", folder.toString()))
                        .toArray(String[]::new);
                Terminal unseen =
                        new Terminal(OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), true, true);
                exits.put(
                        command,
                        Main.run(
                                unseen,
                                Map.of(
                                        "TRIALGATE_STORE",
                                        folder.resolve("store").toString()),
                                words));
            }
            return exits;
        } finally {
            model.stop(0);
        }
    }

    private static void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean streamed = new String(exchange.getRequestBody().readAllBytes(), UTF_8).contains("\"stream\"");
            exchange.getResponseHeaders().add("Content-Type", streamed ? "text/event-stream" : "application/json");
            exchange.sendResponseHeaders(200, streamed ? 0 : REPLY.length);
            exchange.getResponseBody().write(streamed ? EVENTS : REPLY);
        }
    }
}
