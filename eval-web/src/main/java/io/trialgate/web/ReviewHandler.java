package io.trialgate.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.ByteSource;
import com.google.common.io.ByteStreams;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import io.trialgate.support.page.PageFiles;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Admits or refuses each request. The page's own files hold nothing of a run; all else needs the token. */
final class ReviewHandler implements HttpHandler {
    private static final int LARGEST_BODY = 64 << 10;
    private static final int MOST_VALUES = 100;
    /** Any port, since a tunnel may bring the page to another one. */
    private static final Pattern OWN_HOST = Pattern.compile("(127\\.0\\.0\\.1|localhost)(:\\d+)?");

    private static final Map<String, String> FILES = Map.of(
            "/", "review.html", "/review.js", "review.js", "/review.css", "review.css", "/theme.css", "theme.css");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css");
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data: blob:; base-uri 'none';"
                    + " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
            "X-Content-Type-Options",
            "nosniff",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Cache-Control",
            "no-store",
            // On a kept connection, Nagle's algorithm would hold each body back for 40 ms.
            "Connection",
            "close");

    private final byte[] authorization;
    private final ReviewActions actions;
    private final Runnable finish;

    private record Reply(int status, String type, ByteSource body) {
        Reply(int status, String type, String text) {
            this(status, type + "; charset=utf-8", ByteSource.wrap(text.getBytes(UTF_8)));
        }

        static Reply json(int status, Value body) {
            return new Reply(status, "application/json", Json.write(body));
        }

        static Reply refusal(int status, @Nullable String why) {
            return json(status, Value.object().put("error", why).build());
        }
    }

    ReviewHandler(String token, ReviewActions actions, Runnable finish) {
        this.authorization = ("Bearer " + token).getBytes(UTF_8);
        this.actions = actions;
        this.finish = finish;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        String path = String.valueOf(exchange.getRequestURI().getRawPath());
        Reply reply;
        try (exchange) {
            reply = reply(exchange, path);
            send(exchange, reply);
        }
        if (reply.status() == 200 && path.equals(ReviewActions.FINISH)) {
            finish.run();
        }
    }

    private Reply reply(HttpExchange exchange, String path) throws IOException {
        Headers headers = exchange.getRequestHeaders();
        String host = requireNonNullElse(headers.getFirst("Host"), "");
        String origin = headers.getFirst("Origin");
        String file = FILES.get(path);
        if (!OWN_HOST.matcher(host).matches() || (origin != null && !origin.equals("http://" + host))) {
            return Reply.refusal(403, "only the review page on this machine may ask");
        } else if (file != null && exchange.getRequestMethod().equals("GET")) {
            return new Reply(
                    200,
                    requireNonNull(TYPES.get(file.substring(file.indexOf('.') + 1))),
                    file.equals("theme.css") ? PageFiles.theme() : PageFiles.read(ReviewHandler.class, file));
        } else if (!MessageDigest.isEqual(
                authorization,
                requireNonNullElse(headers.getFirst("Authorization"), "").getBytes(UTF_8))) {
            return Reply.refusal(
                    403, "this address is incomplete or out of date; open the one that 'trialgate review' printed");
        } else if (!exchange.getRequestMethod().equals("POST")) {
            exchange.getResponseHeaders().set("Allow", "POST");
            return Reply.refusal(405, "use POST");
        }
        byte[] body = exchange.getRequestBody().readNBytes(LARGEST_BODY + 1);
        return body.length > LARGEST_BODY ? Reply.refusal(413, "a request is at most 64 KB") : act(path, body);
    }

    private Reply act(String path, byte[] body) {
        try {
            Value request = Json.parse(body, 0, body.length, MOST_VALUES);
            return path.equals(ReviewActions.ATTACHMENT)
                    ? new Reply(200, "application/octet-stream", ByteSource.wrap(actions.attachment(request)))
                    : Reply.json(200, actions.perform(path, request));
        } catch (Json.MalformedException | IllegalArgumentException e) {
            return Reply.refusal(400, e.getMessage());
        } catch (IOException | RuntimeException e) {
            return Reply.refusal(500, requireNonNullElse(e.getMessage(), e.toString()));
        }
    }

    private static void send(HttpExchange exchange, Reply reply) throws IOException {
        HEADERS.forEach(exchange.getResponseHeaders()::set);
        exchange.getResponseHeaders().set("Content-Type", reply.type());
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(reply.status(), -1);
            return;
        }
        exchange.sendResponseHeaders(reply.status(), reply.body().size());
        ByteStreams.copy(reply.body().openStream(), exchange.getResponseBody());
    }
}
