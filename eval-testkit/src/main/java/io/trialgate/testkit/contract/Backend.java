package io.trialgate.testkit.contract;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;

/** The service behind a model or a target in one test. The factory sets up a stand-in that behaves as {@link #state} says. */
public final class Backend {
    /** How the stand-in behaves. */
    public enum State {
        /** It answers with text that holds the question: the task's input, or the last message. */
        ECHOING,
        /** It takes the request, and never answers. */
        HANGING,
        /** Nothing is listening. */
        UNREACHABLE,
        /** It reports a rate limit. */
        THROTTLING,
        /** It reports an outage that will pass, such as HTTP 503. */
        UNAVAILABLE,
        /** It refuses the credentials. */
        REFUSING_KEY,
        /** The fault is the target's own: a program crashes, or a model's context overflows. */
        FAILING
    }

    private final State state;
    private final Semaphore requests = new Semaphore(0);
    private final Queue<AutoCloseable> resources = new ConcurrentLinkedQueue<>();

    Backend(State state) {
        this.state = state;
    }

    public State state() {
        return state;
    }

    /** Call it for each request that reaches the stand-in. Without it, an adapter's own retries go unnoticed. */
    public void received() {
        requests.release();
    }

    /** Closes something, such as the stand-in's server, when the test ends. */
    public void closeAfterwards(AutoCloseable resource) {
        resources.add(resource);
    }

    Semaphore requests() {
        return requests;
    }

    void close() throws Exception {
        for (AutoCloseable resource : resources) {
            resource.close();
        }
    }
}
