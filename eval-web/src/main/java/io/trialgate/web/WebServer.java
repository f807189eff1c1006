package io.trialgate.web;

import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.HttpServer;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Serves a store's pages on loopback, to nobody but whoever is given its address. A secret is the first step of every
 * path. A cookie would not do, since browsers send it to every other server on this machine, whatever its port.
 */
public final class WebServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    private final HttpServer server;
    private final String root;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("trialgate-web-%d")
            .build());

    WebServer(Routes routes, int port) throws IOException {
        byte[] secret = new byte[16];
        new SecureRandom().nextBytes(secret);
        root = "/" + HexFormat.of().formatHex(secret);
        server = HttpServer.create(new InetSocketAddress(InetAddresses.forString(HOST), port), 0);
        server.createContext("/", new RequestHandler(root, routes));
        server.setExecutor(threads);
        server.start();
    }

    /**
     * Starts to serve the store of this Trialgate, which must stay open until the server is closed.
     *
     * @param port the port to listen on, or 0 for any free one
     * @throws IOException if it cannot listen there
     */
    public static WebServer start(Trialgate trialgate, int port) throws IOException {
        return new WebServer(Site.routes(trialgate), port);
    }

    /** Where to point a browser. It holds the secret, which is new at every start, and ends with a slash. */
    public URI address() {
        return URI.create("http://" + HOST + ":" + server.getAddress().getPort() + root + "/");
    }

    /** Waits until the server is closed. */
    public void awaitClose() throws InterruptedException {
        closed.await();
    }

    /** Stops serving. It may be called twice, from any thread. */
    @Override
    public synchronized void close() {
        if (!threads.isShutdown()) {
            server.stop(0);
            threads.shutdown();
            closed.countDown();
        }
    }
}
