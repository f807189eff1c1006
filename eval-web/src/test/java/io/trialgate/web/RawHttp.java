package io.trialgate.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;

/** Requests over a bare socket, since an HTTP client will not let its caller choose the Host or an odd path. */
final class RawHttp {
    private RawHttp() {}

    /** The whole answer to a request such as {@code GET /path}, with its status line and headers. */
    static String send(URI server, String request, String body, String... headers) throws IOException {
        try (Socket socket = new Socket(server.getHost(), server.getPort())) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + String.join("\r\n", headers)
                                    + "\r\nConnection: close\r\nContent-Length: " + body.getBytes(UTF_8).length
                                    + "\r\n\r\n" + body)
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    /** Gets a path under the server's address. */
    static String get(URI server, String path) throws IOException {
        return send(server, "GET " + server.getPath() + path, "", "Host: " + server.getAuthority());
    }
}
