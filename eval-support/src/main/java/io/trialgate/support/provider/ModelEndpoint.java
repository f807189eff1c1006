package io.trialgate.support.provider;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.support.http.EventJoiner;
import io.trialgate.support.http.HttpAddress;
import io.trialgate.support.http.HttpEndpoint;
import io.trialgate.support.http.HttpReply;
import io.trialgate.support.http.InlineFiles;
import io.trialgate.support.transcript.Transcript;
import java.util.Optional;

/** The address of one call of a provider's protocol. It asks once, and says whose fault any error is. Thread-safe. */
public final class ModelEndpoint {
    private final HttpAddress address;
    private final HttpEndpoint endpoint;
    private final String keyAdvice;
    private final ErrorAdvice advice;

    /** Reads the body of a reply that states no error. */
    @FunctionalInterface
    public interface BodyReader<T> {
        /**
         * Takes JSON, or a missing value if the body is none.
         *
         * @throws IllegalArgumentException if the body is garbled or unfinished, so that asking again may help. Its
         *     message completes "the reply cannot be used, as …"
         */
        T read(Value body) throws Failure;
    }

    public ModelEndpoint(HttpAddress address, Credentials credentials, ErrorAdvice advice) {
        this.address = address;
        this.endpoint = new HttpEndpoint(address, credentials.headers()).idempotent();
        this.keyAdvice = credentials.cure();
        this.advice = advice;
    }

    /** Sends JSON, which may hold the placeholders of these files, and reads the reply. */
    public <T> T post(Value sent, InlineFiles files, BodyReader<T> reader) throws Failure, InterruptedException {
        return read(endpoint.post(sent, files), sent, reader);
    }

    /** Like {@link #post}, for a model's reply. A failure carries the calls that its body named, under the eval's names. */
    public Model.Reply ask(Value sent, InlineFiles files, ToolNames names, BodyReader<Model.Reply> reader)
            throws Failure, InterruptedException {
        HttpReply reply = endpoint.post(sent, files);
        try {
            return read(reply, sent, reader);
        } catch (Failure failure) {
            throw failure.toolCalls().isEmpty()
                    ? failure.withToolCalls(names.inCalls(Transcript.readableCalls(reply.json())))
                    : failure;
        }
    }

    /**
     * Like {@link #ask}, for a request that asks for a stream. The reader gets the joined body, or the plain one if the
     * server sent that. A failure carries the calls that the stream had named, under the eval's names.
     */
    public Model.Reply stream(
            Value sent, InlineFiles files, EventJoiner joiner, ToolNames names, BodyReader<Model.Reply> reader)
            throws Failure, InterruptedException {
        try {
            HttpReply reply = endpoint.post(sent, files, joiner);
            Model.Reply read = read(reply, sent, reader);
            return reply.firstToken().map(read::withFirstToken).orElse(read);
        } catch (Failure failure) {
            throw failure.withToolCalls(names.inCalls(joiner.toolCalls()));
        } catch (InterruptedException e) {
            if (joiner.toolCalls().isEmpty()) {
                throw e;
            }
            // Only a failure can carry the calls of a stream that stalled until its deadline.
            Thread.currentThread().interrupt();
            throw EventJoiner.brokeOff("it was interrupted").withToolCalls(names.inCalls(joiner.toolCalls()));
        }
    }

    private <T> T read(HttpReply reply, Value sent, BodyReader<T> reader) throws Failure {
        if (reply.isSuccess() && reply.isTooLarge()) {
            throw Failure.environment("the reply of " + address + " is larger than " + HttpReply.MAX_MEGABYTES + " MB");
        }
        Value body = reply.json();
        Optional<ProviderError> error = ProviderError.find(reply, body);
        if (error.isPresent()) {
            throw error.get().failure(this, sent);
        }
        try {
            return reader.read(body);
        } catch (IllegalArgumentException e) {
            String cause = body.isMissing() ? "it is not JSON" : e.getMessage();
            throw Failure.environment("the reply of " + address + " cannot be used, as " + cause + ": "
                    + HttpReply.excerpt(reply.text()));
        }
    }

    public HttpAddress address() {
        return address;
    }

    String keyAdvice() {
        return keyAdvice;
    }

    ErrorAdvice advice() {
        return advice;
    }
}
