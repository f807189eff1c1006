package io.trialgate.web;

import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.HttpServer;
import io.trialgate.runtime.ReviewSession;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Serves the review page on loopback, to nobody but whoever is given its address. Its secret travels in the address's fragment, and from there in a header. A cookie would
 * not do, since browsers send it to every other server on this machine, whatever its port.
 */
public final class ReviewServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    private final HttpServer server;
    private final ReviewActions actions;
    private final String token;
    private final CountDownLatch finished = new CountDownLatch(1);
    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("trialgate-review-%d")
            .build());

    private ReviewServer(HttpServer server, ReviewSession desk) {
        byte[] secret = new byte[16];
        new SecureRandom().nextBytes(secret);
        this.server = server;
        this.actions = new ReviewActions(desk);
        this.token = HexFormat.of().formatHex(secret);
    }

    /**
     * Starts to serve a reviewer's trials.
     *
     * @param port the port to listen on, or 0 for any free one
     * @throws IOException if it cannot listen there
     */
    public static ReviewServer start(ReviewSession desk, int port) throws IOException {
        ReviewServer page = new ReviewServer(
                HttpServer.create(new InetSocketAddress(InetAddresses.forString(HOST), port), 0), desk);
        page.server.createContext("/", new ReviewHandler(page.token, page.actions, page.finished::countDown));
        page.server.setExecutor(page.threads);
        page.server.start();
        return page;
    }

    /** Where to point a browser. It holds the secret that admits the reviewer. */
    public URI address() {
        return URI.create("http://" + HOST + ":" + server.getAddress().getPort() + "/#" + token);
    }

    /** Waits until the reviewer finishes on the page, or the server is closed. */
    public void awaitFinish() throws InterruptedException {
        finished.await();
    }

    /** Stops serving, after any label that is being stored. It may be called twice, from any thread. */
    @Override
    public synchronized void close() {
        if (!threads.isShutdown()) {
            actions.close();
            server.stop(0);
            threads.shutdown();
            finished.countDown();
        }
    }
}
