package io.trialgate.support.http;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import java.io.IOException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;

/**
 * An address that is sent JSON. A request is sent once and follows no redirect, and an interrupt ends it and closes its
 * connection. Thread-safe; nothing is set up before the first request.
 */
public final class HttpEndpoint {
    private static final ContentType JSON = ContentType.create("application/json");

    private final HttpAddress address;
    private final Map<String, String> headers;
    private final boolean harmless;

    @FunctionalInterface
    private interface ReplyReader {
        HttpReply read(ClassicHttpResponse response) throws IOException, Failure, InterruptedException;
    }

    /** Takes headers as {@link HttpHeaders} reads them. */
    public HttpEndpoint(HttpAddress address, Map<String, String> headers) {
        this(address, headers, false);
    }

    private HttpEndpoint(HttpAddress address, Map<String, String> headers, boolean harmless) {
        this.address = address;
        this.headers = Map.copyOf(headers);
        this.harmless = harmless;
    }

    /**
     * The same endpoint, for requests that change nothing, such as a model's. One that meets a connection which the
     * server closed after a stream is then sent on another, and is no outage.
     */
    public HttpEndpoint idempotent() {
        return new HttpEndpoint(address, headers, true);
    }

    /**
     * Returns whatever the server replied, with any status.
     *
     * @throws Failure {@link Failure#unreachable} if none of the body was sent, {@link Failure#fatal} if the server's
     *     certificate is not trusted, and otherwise {@link Failure#environment}
     */
    public HttpReply post(Value json) throws Failure, InterruptedException {
        return post(json, new InlineFiles());
    }

    /** Like {@link #post(Value)}, for JSON that holds the placeholders of these files. */
    public HttpReply post(Value json, InlineFiles files) throws Failure, InterruptedException {
        return post(json, files, () -> HttpReply::read);
    }

    /**
     * Like {@link #post(Value, InlineFiles)}. If the reply is a successful stream, the joiner gets its events as they
     * arrive, and the reply has the joined body and the time of the first token. Any other reply is read whole.
     *
     * @throws Failure also if the stream broke off or cannot be read
     */
    public HttpReply post(Value json, InlineFiles files, EventJoiner joiner) throws Failure, InterruptedException {
        return post(json, files, () -> new StreamReader(joiner)::read);
    }

    private HttpReply post(Value json, InlineFiles files, Supplier<ReplyReader> reader)
            throws Failure, InterruptedException {
        AtomicBoolean unsent = new AtomicBoolean(true);
        return send(
                () -> {
                    HttpPost request = new HttpPost(address.uri());
                    request.setEntity(files.entity(json, JSON, () -> unsent.set(false)));
                    return request;
                },
                unsent::get,
                reader);
    }

    /** Like {@link #post(Value)}, for a question that changes nothing. No cache on the way may answer it. */
    public HttpReply get() throws Failure, InterruptedException {
        return send(
                () -> {
                    HttpGet request = new HttpGet(address.uri());
                    request.setHeader("Cache-Control", "no-cache");
                    return request;
                },
                () -> true,
                () -> HttpReply::read);
    }

    private HttpReply send(
            Supplier<HttpUriRequestBase> requests, BooleanSupplier hadNoEffect, Supplier<ReplyReader> readers)
            throws Failure, InterruptedException {
        HttpUriRequestBase request = requests.get();
        headers.forEach(request::setHeader);
        HttpClientContext context = HttpClientContext.create();
        CloseableHttpClient client = HttpConnections.CLIENT;
        // A reader's clock starts only now, as setting up the client is no wait for the server.
        ReplyReader reader = readers.get();
        ClassicHttpResponse response = null;
        try {
            response = client.executeOpen(null, request, context);
            // It is noted before it is read, since its end gives the connection to the next request.
            if (HttpReply.of(response, new byte[0]).header("content-type").contains("text/event-stream")) {
                HttpConnections.STREAMED.add(context.getEndpointDetails());
            }
            return reader.read(response);
        } catch (IOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException("the request to " + address + " was interrupted");
            }
            if (e instanceof InlineFiles.UnreadableException) {
                throw Failure.environment(String.valueOf(e.getMessage())).withoutRetry();
            }
            if (harmless && response == null && HttpConnections.STREAMED.contains(context.getEndpointDetails())) {
                return send(requests, hadNoEffect, readers);
            }
            throw hadNoEffect.getAsBoolean()
                    ? unreachable(e)
                    : Failure.environment("the connection to " + address + " broke "
                            + (response == null ? "before" : "during") + " the reply: " + cause(e));
        } finally {
            // A reply that was read to its end has given its connection back. Closing any other would read on for ever.
            request.cancel();
        }
    }

    private Failure unreachable(IOException failure) {
        if (Throwables.getCausalChain(failure).stream().anyMatch(HttpEndpoint::isAboutCertificate)) {
            return Failure.fatal("the certificate of " + address + " is not trusted: " + cause(failure)
                    + "; check the host name, or name a trust store with -Djavax.net.ssl.trustStore");
        }
        return Failure.unreachable("cannot connect to " + address + ": " + cause(failure));
    }

    /** True for an exception that says that a server's certificate is not trusted. */
    public static boolean isAboutCertificate(Throwable thrown) {
        return thrown instanceof CertificateException || thrown instanceof SSLPeerUnverifiedException;
    }

    private static String cause(IOException failure) {
        if (failure instanceof UnknownHostException) {
            return "the host name is not known";
        }
        return requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName())
                .replaceFirst("^Connect to .* failed: ", "");
    }
}
