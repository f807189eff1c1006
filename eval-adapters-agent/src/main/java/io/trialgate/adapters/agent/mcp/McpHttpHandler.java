package io.trialgate.adapters.agent.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** MCP's Streamable HTTP in its plainest form: a POST gets one JSON reply, and there are no sessions or streams. */
final class McpHttpHandler implements HttpHandler {
    private static final int MAX_MEGABYTES = 8;
    private static final String LOOPBACK = "(?i)(127\\.0\\.0\\.1|localhost)(:\\d+)?";
    private static final Pattern OWN_HOST = Pattern.compile(LOOPBACK);
    private static final Pattern OWN_ORIGIN = Pattern.compile("https?://" + LOOPBACK);
    private static final Pattern TOOL_NAME =
            Pattern.compile("\"params\"\\s*+:\\s*+\\{\\s*+\"name\"\\s*+:\\s*+\"([^\"\\\\]{1,200}+)\"");

    private final byte[] secretPath;
    private final McpProtocol protocol;

    private record Reply(int status, Value body) {
        static Reply of(Value answer) {
            return new Reply(answer.isMissing() ? 202 : answer.get("id").equals(Value.NULL) ? 400 : 200, answer);
        }

        static Reply refusal(int status, String why) {
            return new Reply(status, RpcError.INVALID_REQUEST.reply(Value.NULL, why));
        }
    }

    McpHttpHandler(String secretPath, McpProtocol protocol) {
        this.secretPath = secretPath.getBytes(UTF_8);
        this.protocol = protocol;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            send(exchange, reply(exchange));
        } catch (InterruptedException attemptEnded) {
            Thread.currentThread().interrupt();
        }
    }

    private Reply reply(HttpExchange exchange) throws IOException, InterruptedException {
        Headers headers = exchange.getRequestHeaders();
        String origin = headers.getFirst("Origin");
        if (!OWN_HOST.matcher(requireNonNullElse(headers.getFirst("Host"), "")).matches()
                || (origin != null && !OWN_ORIGIN.matcher(origin).matches())) {
            return Reply.refusal(403, "Host and Origin must name this machine's loopback");
        } else if (!MessageDigest.isEqual(
                secretPath, exchange.getRequestURI().toString().getBytes(UTF_8))) {
            return Reply.refusal(404, "this is not the tools_url of an attempt that is under way");
        } else if (!exchange.getRequestMethod().equals("POST")) {
            exchange.getResponseHeaders().set("Allow", "POST");
            return Reply.refusal(405, "send JSON-RPC with POST");
        }
        byte[] body = exchange.getRequestBody().readNBytes((MAX_MEGABYTES << 20) + 1);
        if (body.length > MAX_MEGABYTES << 20) {
            // A client that is still sending would see a broken connection, and not the reason.
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            reportUnread(new String(body, UTF_8), "over " + MAX_MEGABYTES + " MB");
            return Reply.refusal(413, "a request is at most " + MAX_MEGABYTES + " MB");
        }
        try {
            return answer(new McpRequest(Json.parse(body), headers));
        } catch (Json.MalformedException e) {
            String text = new String(body, UTF_8);
            if (text.contains(McpProtocol.CALL)) {
                reportUnread(text, "not JSON");
            }
            return new Reply(400, RpcError.PARSE.reply(Value.NULL, "the request is not JSON: " + e.getMessage()));
        }
    }

    private void reportUnread(String body, String why) throws InterruptedException {
        Matcher name = TOOL_NAME.matcher(body);
        protocol.reportUnread(name.find() ? name.group(1) : "unread", why);
    }

    private Reply answer(McpRequest request) throws InterruptedException {
        if (request.isLegacy()) {
            return Reply.of(protocol.answerLegacy(request.message()));
        }
        Optional<Value> refusal = request.refusal();
        if (refusal.isPresent()) {
            protocol.reportIfCall(request.message());
            return new Reply(400, refusal.get());
        }
        Value answer = protocol.answer(request.message());
        return RpcError.METHOD_NOT_FOUND.isIn(answer) ? new Reply(404, answer) : Reply.of(answer);
    }

    private static void send(HttpExchange exchange, Reply reply) throws IOException {
        // The JDK writes headers and body apart, so on a kept connection Nagle's algorithm holds the body back for
        // 40 ms. Its only switch for that is a property of the whole JVM.
        exchange.getResponseHeaders().set("Connection", "close");
        if (reply.body().isMissing() || exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(reply.status(), -1);
            return;
        }
        byte[] body = Json.write(reply.body()).getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(reply.status(), body.length);
        exchange.getResponseBody().write(body);
    }
}
