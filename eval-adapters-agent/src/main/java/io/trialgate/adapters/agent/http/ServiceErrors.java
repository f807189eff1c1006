package io.trialgate.adapters.agent.http;

import io.trialgate.ports.Failure;
import io.trialgate.support.http.HttpAddress;
import io.trialgate.support.http.HttpReply;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Says whose fault a service's reply is. Thread-safe. */
final class ServiceErrors {
    private static final int MAX_REFUSALS = 10;
    private static final Pattern STOCK_PHRASE = Pattern.compile("(?i)\"(not found|forbidden|not authenticated)\"");

    private final HttpAddress url;
    private final AtomicInteger refusals = new AtomicInteger();
    private volatile boolean hasAnswered;

    ServiceErrors(HttpAddress url) {
        this.url = url;
    }

    /** Returns only if the reply is a success, and whole. */
    void check(HttpReply reply) throws Failure {
        if (!reply.isSuccess()) {
            throw failure(reply).withRetryAfter(reply.retryAfter());
        }
        hasAnswered = true;
        if (reply.isTooLarge()) {
            throw Failure.target("the reply of " + url + " is larger than " + HttpReply.MAX_MEGABYTES + " MB");
        }
    }

    private Failure failure(HttpReply reply) {
        String said = url + " replied " + reply.status() + ": " + HttpReply.excerpt(reply.text());
        return switch (reply.status()) {
            case 301, 302, 303, 307, 308 ->
                Failure.fatal(said + "; redirects are not followed, so set url to the final address");
            case 401 -> Failure.fatal(said + "; check the credentials in headers_env");
            case 405 -> Failure.fatal(said + "; url has to accept POST");
            case 407 -> Failure.fatal(said + "; a proxy that asks for a password cannot be used");
            case 403, 404 ->
                refusesAll(reply) ? Failure.fatal(said + "; check url and headers_env") : Failure.target(said);
            default -> byStatus(reply.status(), said);
        };
    }

    /** An error event is how a stream says 500, so it is the service's own fault unless it names the status of an outage. */
    static Failure inStream(StreamEvent error) {
        return byStatus(error.status(), "the service's stream reports an error: " + error.excerpt());
    }

    private static Failure byStatus(int status, String said) {
        return switch (status) {
            case 429 -> Failure.throttled(said);
            case 502, 503, 504 -> Failure.environment(said);
            default -> Failure.target(said);
        };
    }

    /** A 403 or 404 may be about one input, unless nothing has worked and it is a server's stock page or keeps coming. */
    private boolean refusesAll(HttpReply reply) {
        return !hasAnswered
                && (refusals.incrementAndGet() >= MAX_REFUSALS
                        || reply.json().isMissing()
                        || STOCK_PHRASE.matcher(reply.text()).find());
    }
}
