package io.trialgate.ports;

import java.util.Map;
import java.util.Optional;

/**
 * Says what a framework's exceptions mean, whichever target, model or tool throws them. Give it a public constructor that
 * takes no arguments, and list it in {@code META-INF/services/io.trialgate.ports.ExceptionClassifier}.
 *
 * <p>It is asked about each exception of a cause chain, so it need not look at causes. It is called from many threads.
 */
public interface ExceptionClassifier {
    /** The reply of a model's provider that this exception carries, if any. It is classified as a built-in model's would be. */
    default Optional<HttpError> httpError(Throwable exception) {
        return Optional.empty();
    }

    /**
     * What this exception means, if it is known. It is asked only if the chain holds no {@link Failure} and no HTTP status.
     * The failure's message is replaced by a description of the chain.
     */
    default Optional<Failure> classify(Throwable exception) {
        return Optional.empty();
    }

    /** A server's error reply. The body may have other text around its JSON, as an exception's message does. */
    record HttpError(int status, String body, Map<String, String> headers) {
        /** Copies the headers, of which only those about retries are read. */
        public HttpError {
            headers = Map.copyOf(headers);
        }

        /** A reply whose headers are not known. */
        public HttpError(int status, String body) {
            this(status, body, Map.of());
        }
    }
}
