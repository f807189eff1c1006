package io.trialgate.web;

import io.trialgate.runtime.ReviewSession;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.CountDownLatch;

/**
 * Serves one reviewer's trials, with the protections of a {@link WebServer}, until the reviewer finishes. It serves no
 * other page, so its address shows nobody a judge's verdict or the rest of the store.
 */
public final class ReviewServer implements AutoCloseable {
    private final ReviewActions actions;
    private final WebServer server;
    private final CountDownLatch finished = new CountDownLatch(1);

    private ReviewServer(ReviewSession session, int port) throws IOException {
        actions = new ReviewActions(session);
        server = new WebServer(
                new Routes().get("/", request -> ReviewActions.page()).post("/{action}", request -> {
                    Reply reply = actions.answer(request);
                    return request.get("action").equals("finish") ? reply.then(finished::countDown) : reply;
                }),
                port);
    }

    /**
     * Starts to serve a reviewer's trials.
     *
     * @param port the port to listen on, or 0 for any free one
     * @throws IOException if it cannot listen there
     */
    public static ReviewServer start(ReviewSession session, int port) throws IOException {
        return new ReviewServer(session, port);
    }

    /** Where to point a browser. It holds the secret that admits the reviewer. */
    public URI address() {
        return server.address();
    }

    /** Waits until the reviewer finishes on the page, or the server is closed. */
    public void awaitFinish() throws InterruptedException {
        finished.await();
    }

    /** Stops serving, after any label that is being stored. It may be called twice, from any thread. */
    @Override
    public void close() {
        actions.close();
        server.close();
        finished.countDown();
    }
}
