package io.trialgate.testkit.contract;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** The service behind a model or a target in one test. The factory sets up a stand-in that behaves as {@link #state} says. */
public final class Backend {
    /** How the stand-in behaves. */
    public enum State {
        /** It answers as {@link #replyTo} says. For a target, any text that holds the task's input will do. */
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
    private final Queue<ScriptedReply> script = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable RequestText> lastRequest = new AtomicReference<>();

    private Backend(State state) {
        this.state = state;
    }

    /** Runs one test, and then closes what its stand-in opened. */
    static void during(State state, ThrowingConsumer<Backend> test) throws Throwable {
        Backend backend = new Backend(state);
        try {
            test.accept(backend);
        } finally {
            for (AutoCloseable resource : backend.resources) {
                resource.close();
            }
        }
    }

    public State state() {
        return state;
    }

    /**
     * Call it for each request that reaches a model's stand-in, and write what it returns in the provider's protocol.
     *
     * @param body the whole request, as JSON or as text with no escapes; attachments are in Base64
     */
    public ScriptedReply replyTo(String body) {
        RequestText request = RequestText.of(body);
        lastRequest.set(request);
        received();
        ScriptedReply next = script.poll();
        return next != null ? next : ScriptedReply.saying(request.text());
    }

    /** Counts a request, which {@link #replyTo} does too. Without it, an adapter's own retries go unnoticed. */
    public void received() {
        requests.release();
    }

    /** Closes something, such as the stand-in's server, when the test ends. */
    public void closeAfterwards(AutoCloseable resource) {
        resources.add(resource);
    }

    /** Sets the reply to the next request, in place of an echo. */
    void script(ScriptedReply reply) {
        lastRequest.set(null);
        script.add(reply);
    }

    /** The request that took the scripted reply. */
    RequestText lastRequest() {
        RequestText request = lastRequest.get();
        assertNotNull(request, "no request reached the stand-in, or the stand-in did not pass it to backend.replyTo");
        return requireNonNull(request);
    }

    Semaphore requests() {
        return requests;
    }
}
