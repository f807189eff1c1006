package io.trialgate.adapters.agent.network;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Optional;

/** The way from this machine to an allowed host: directly, or through the JVM's HTTP proxy. */
record Upstream(Host host, Optional<Host> proxy) {
    private static final int CONNECT_MILLIS = 10_000;

    static Upstream direct(Host host) {
        return new Upstream(host, Optional.empty());
    }

    static Upstream to(Host host, String scheme) {
        // A URI cannot hold a name with an underscore, which only a local network has.
        URI uri = URI.create(scheme + "://" + host);
        ProxySelector selector = ProxySelector.getDefault();
        List<Proxy> proxies = selector == null || uri.getHost() == null ? List.of() : selector.select(uri);
        return new Upstream(
                host,
                proxies.stream()
                        .filter(proxy -> proxy.type() == Proxy.Type.HTTP)
                        .map(proxy -> (InetSocketAddress) proxy.address())
                        .map(address -> new Host(address.getHostString(), address.getPort()))
                        .findFirst());
    }

    /** Connects to the proxy if there is one, and else to the host. */
    SocketChannel connect() throws IOException {
        Host next = proxy.orElse(host);
        IOException failure = new UnknownHostException(next.name());
        for (InetAddress address : InetAddress.getAllByName(next.name())) {
            SocketChannel channel = SocketChannel.open();
            try {
                channel.socket().connect(new InetSocketAddress(address, next.port()), CONNECT_MILLIS);
                return channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            } catch (IOException e) {
                channel.close();
                failure = e;
            }
        }
        throw failure;
    }

    /** Makes what {@link #connect} gave lead to the host itself. */
    void openTunnel(SocketChannel channel) throws IOException {
        if (proxy.isPresent()) {
            new HttpHead("CONNECT " + host + " HTTP/1.1", List.of("Host: " + host)).write(channel);
            HttpHead reply = HttpHead.read(channel);
            if (!reply.hasStatus('2')) {
                throw new IOException("the proxy " + proxy.get() + " said " + reply.firstLine());
            }
        }
    }
}
