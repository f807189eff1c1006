package io.trialgate.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.trialgate.domain.value.Value;
import io.trialgate.pages.Links;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Admits or refuses each request, and hands those that it admits to their route. */
final class RequestHandler implements HttpHandler {
    private static final int MAX_BODY_SIZE = 64 << 10;
    private static final int MAX_VALUES = 100;
    /** Any port, since a tunnel may bring the pages to another one. */
    private static final Pattern OWN_HOST = Pattern.compile("(127\\.0\\.0\\.1|localhost)(:\\d+)?");

    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data: blob:;"
                    + " base-uri 'none'; form-action 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'",
            "Referrer-Policy",
            "no-referrer",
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

    private final String root;
    private final Links links;
    private final Routes routes;

    /** @param root a slash and the secret, with which every path begins */
    RequestHandler(String root, Routes routes) {
        this.root = root;
        this.links = path -> root + path;
        this.routes = routes;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        Reply reply;
        try (exchange) {
            reply = reply(exchange);
            send(exchange, reply);
        }
        reply.afterwards().run();
    }

    private Reply reply(HttpExchange exchange) {
        String path = requireNonNullElse(exchange.getRequestURI().getRawPath(), "");
        if (!isFromOwnPage(exchange.getRequestHeaders())) {
            return Reply.refusal(403, "only Trialgate's pages on this machine may ask");
        } else if (!hasSecret(path)) {
            return Reply.refusal(
                    403, "this address is incomplete or out of date; open the one that the command printed");
        }
        String method = exchange.getRequestMethod().equals("HEAD") ? "GET" : exchange.getRequestMethod();
        try {
            return route(exchange, method, path.equals(root) ? "/" : path.substring(root.length()));
        } catch (IOException | Json.MalformedException | RuntimeException e) {
            Failure failure = Failure.of(e);
            return method.equals("GET") ? failure.asPage(links) : failure.asJson();
        }
    }

    private static boolean isFromOwnPage(Headers headers) {
        String host = requireNonNullElse(headers.getFirst("Host"), "");
        String origin = headers.getFirst("Origin");
        return OWN_HOST.matcher(host).matches() && (origin == null || origin.equals("http://" + host));
    }

    private boolean hasSecret(String path) {
        int end = path.indexOf('/', 1);
        return MessageDigest.isEqual(root.getBytes(UTF_8), (end < 0 ? path : path.substring(0, end)).getBytes(UTF_8));
    }

    private Reply route(HttpExchange exchange, String method, String path) throws IOException, Json.MalformedException {
        List<Routes.Match> matches = routes.matching(path);
        Optional<Routes.Match> match =
                matches.stream().filter(each -> each.method().equals(method)).findFirst();
        if (matches.isEmpty()) {
            throw new NotFoundException("there is no page at this address");
        } else if (match.isEmpty()) {
            String allowed =
                    matches.stream().map(Routes.Match::method).distinct().collect(joining(", "));
            exchange.getResponseHeaders().set("Allow", allowed);
            return Reply.refusal(405, "use " + allowed);
        }
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_SIZE + 1);
        if (body.length > MAX_BODY_SIZE) {
            return Reply.refusal(413, "a request is at most 64 KB");
        }
        Value posted = method.equals("POST") ? Json.parse(body, 0, body.length, MAX_VALUES) : Value.MISSING;
        String query = requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
        return match.get().handler().answer(Request.of(links, match.get().steps(), query, posted));
    }

    private static void send(HttpExchange exchange, Reply reply) throws IOException {
        HEADERS.forEach(exchange.getResponseHeaders()::set);
        exchange.getResponseHeaders().set("Content-Type", reply.type());
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(reply.status(), -1);
            return;
        }
        exchange.sendResponseHeaders(reply.status(), reply.body().size());
        reply.body().copyTo(exchange.getResponseBody());
    }
}
