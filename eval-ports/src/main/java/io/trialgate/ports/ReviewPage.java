package io.trialgate.ports;

import java.io.IOException;
import java.net.URI;

/** Puts a desk before a person. */
public interface ReviewPage {
    /**
     * Starts to serve the desk, to nobody but whoever is given the address.
     *
     * @param port the port to listen on, or 0 for any free one
     * @throws IOException if it cannot listen there
     */
    Served open(ReviewDesk desk, int port) throws IOException;

    /** A page that is being served. */
    interface Served extends AutoCloseable {
        /** Where to point a browser. It holds the secret that admits the reviewer. */
        URI address();

        /** Waits until the reviewer says on the page that they have finished, or it is closed. */
        void awaitFinish() throws InterruptedException;

        /** Stops serving, once a label that is being stored has been. It may be called twice, from any thread. */
        @Override
        void close();
    }
}
