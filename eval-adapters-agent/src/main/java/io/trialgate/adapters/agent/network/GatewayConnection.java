package io.trialgate.adapters.agent.network;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One connection from a sandbox. Its first line is the {@link Relay}'s, and says what the program connected to. */
final class GatewayConnection implements Runnable {
    private static final Pattern REQUEST =
            Pattern.compile("(\\S+) (?:(?i:(https?))://)?(?:[^/?#\\s]*@)?([^/?#\\s]+)/?(\\S*) (HTTP/1\\.[01])");

    private final Gateway gateway;
    private final SocketChannel client;

    GatewayConnection(Gateway gateway, SocketChannel client) {
        this.gateway = gateway;
        this.client = client;
    }

    @Override
    public void run() {
        try (client) {
            String destination = HttpHead.readLine(client);
            if (destination.startsWith(Relay.LOOKUP)) {
                gateway.lookedUp(destination.substring(Relay.LOOKUP.length()));
            } else if (destination.equals(Routes.PROXY)) {
                serveAsProxy(HttpHead.read(client));
            } else {
                Optional<Upstream> upstream = gateway.route(destination, "https");
                if (upstream.isPresent()) {
                    tunnel(upstream.get(), "");
                }
            }
        } catch (IOException | InterruptedException ended) {
            // The program sees its connection close.
        }
    }

    private void serveAsProxy(HttpHead request) throws IOException, InterruptedException {
        Matcher line = REQUEST.matcher(request.firstLine());
        if (!line.matches()) {
            refuse("400 Bad Request", "this is an HTTP proxy");
            return;
        }
        boolean plain = "http".equalsIgnoreCase(line.group(2));
        String host = line.group(3).matches(".*:\\d+") ? line.group(3) : line.group(3) + (plain ? ":80" : ":443");
        Optional<Upstream> upstream = gateway.route(host, plain ? "http" : "https");
        try {
            if (upstream.isEmpty()) {
                refuse("403 Forbidden", host + " is not among the hosts of the target's sandbox");
            } else if (line.group(1).equals("CONNECT")) {
                tunnel(upstream.get(), "HTTP/1.1 200 OK\r\n\r\n");
            } else if (plain) {
                String origin = upstream.get().proxy().isPresent()
                        ? "http://" + upstream.get().host()
                        : "";
                String first = line.group(1) + " " + origin + "/" + line.group(4) + " " + line.group(5);
                exchange(upstream.get(), new HttpHead(first, request.headers()));
            } else {
                refuse("501 Not Implemented", "ask for HTTPS with CONNECT, or use no proxy");
            }
        } catch (IOException e) {
            refuse("502 Bad Gateway", host + " could not be reached: " + e.getMessage());
        }
    }

    private void tunnel(Upstream upstream, String greeting) throws IOException, InterruptedException {
        try (SocketChannel server = upstream.connect()) {
            upstream.openTunnel(server);
            Relay.write(client, greeting);
            Thread upload = Relay.start(() -> Relay.copy(client, server));
            Relay.copy(server, client);
            upload.join();
        }
    }

    private void exchange(Upstream upstream, HttpHead request) throws IOException {
        try (SocketChannel server = upstream.connect()) {
            request.closing().write(server);
            Relay.start(() -> Relay.copy(client, server));
            HttpHead response = HttpHead.read(server);
            for (; response.hasStatus('1'); response = HttpHead.read(server)) {
                response.write(client);
            }
            response.closing().write(client);
            Relay.copy(server, client);
        }
    }

    /** Reads on to the end, since a client that is still sending would otherwise miss the reply. */
    private void refuse(String status, String why) throws IOException {
        String body = "trialgate: " + why + "\n";
        new HttpHead("HTTP/1.1 " + status, List.of("Content-Type: text/plain", "Content-Length: " + body.length()))
                .closing()
                .write(client);
        Relay.write(client, body);
        Channels.newInputStream(client.shutdownOutput()).transferTo(OutputStream.nullOutputStream());
    }
}
