package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.trialgate.cli.LoopbackModel.Answer;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLConnection;

/** A made-up agent and its judge, on loopback. Build 1 does well; build 2 goes wrong in the way that a question names. */
final class LibraryDesk implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 64);

    private interface Handler {
        Answer answer(Value request) throws IOException;
    }

    LibraryDesk() throws IOException {
        server.createContext("/desk/1", exchange -> serve(exchange, request -> desk(request, false)));
        server.createContext("/desk/2", exchange -> serve(exchange, request -> desk(request, true)));
        server.createContext("/v1", exchange -> serve(exchange, LibraryDesk::judge));
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static Answer desk(Value request, boolean faulty) throws IOException {
        String question = request.get("input").text();
        String fault = faulty ? question.replaceAll(".*\\(|\\)", "") : "";
        if (question.contains("renew")) {
            for (int i = 0; i < (question.startsWith("Please") && faulty ? 2 : 1); i++) {
                renew(request.get("tools_url").text());
            }
        }
        return switch (fault) {
            case "crash" -> new Answer(500, "out of maps");
            case "busy" -> new Answer(503, "come back later");
            case "wrong" -> reply("Go away.");
            case "garble" -> reply("I will gladly mumble.");
            default -> reply("I will gladly help.");
        };
    }

    private static Answer reply(String text) {
        return new Answer(200, """
                {"answer": "%s", "usage": {"input_tokens": 120, "output_tokens": 30, "tool_cost": 0.0007}}""".formatted(text));
    }

    private static void renew(String toolsUrl) throws IOException {
        URLConnection call = URI.create(toolsUrl).toURL().openConnection();
        call.setDoOutput(true);
        call.getOutputStream().write("""
                {"id": 1, "method": "tools/call", "params": {"name": "renew"}}""".getBytes(UTF_8));
        call.getInputStream().close();
    }

    private static Answer judge(Value request) {
        String asked = Json.write(request);
        boolean rude = asked.contains("Go away");
        String verdict = asked.contains("It is warm.")
                ? "{'accuracy': {'reason': 'Checked.', 'score': %1$s}, 'tone': {'reason': 'Read.', 'score': %1$s}}"
                        .formatted(rude ? 1 : 4)
                : "{'reason': 'Read.', 'verdict': '%s'}".formatted(rude ? "fail" : "pass");
        return Answer.saying(asked.contains("mumble") ? "I cannot tell." : verdict.replace("'", "\\\""));
    }

    private static void serve(HttpExchange exchange, Handler handler) throws IOException {
        try (exchange) {
            Answer answer = handler.answer(Json.parse(exchange.getRequestBody().readAllBytes()));
            exchange.getResponseHeaders().set("Connection", "close");
            exchange.sendResponseHeaders(answer.status(), 0);
            exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
        } catch (Json.MalformedException e) {
            throw new IOException(e);
        }
    }
}
