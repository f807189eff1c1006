package io.trialgate.support.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.support.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Map;
import java.util.function.BooleanSupplier;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.InputStreamEntity;

/**
 * An address that is sent JSON. A request is sent once and follows no redirect, and an interrupt ends it and closes its
 * connection. Thread-safe; nothing is set up before the first request.
 */
public final class HttpEndpoint {
    private static final ContentType JSON = ContentType.create("application/json");

    private final HttpAddress address;
    private final Map<String, String> headers;

    /** Takes headers as {@link HttpHeaders} reads them. */
    public HttpEndpoint(HttpAddress address, Map<String, String> headers) {
        this.address = address;
        this.headers = Map.copyOf(headers);
    }

    /**
     * Returns whatever the server replied, with any status.
     *
     * @throws Failure {@link Failure#unreachable} if none of the body was sent, {@link Failure#fatal} if the server's
     *     certificate is not trusted, and otherwise {@link Failure#environment}
     */
    public HttpReply post(Value json) throws Failure, InterruptedException {
        byte[] bytes = Json.write(json).getBytes(UTF_8);
        ByteArrayInputStream unsent = new ByteArrayInputStream(bytes);
        HttpPost request = new HttpPost(address.uri());
        request.setEntity(new InputStreamEntity(unsent, bytes.length, JSON));
        return send(request, () -> unsent.available() == bytes.length);
    }

    /** Like {@link #post}, for a question that changes nothing. No cache on the way may answer it. */
    public HttpReply get() throws Failure, InterruptedException {
        HttpGet request = new HttpGet(address.uri());
        request.setHeader("Cache-Control", "no-cache");
        return send(request, () -> true);
    }

    private HttpReply send(HttpUriRequestBase request, BooleanSupplier hadNoEffect)
            throws Failure, InterruptedException {
        headers.forEach(request::setHeader);
        ClassicHttpResponse response = null;
        try {
            response = HttpConnections.CLIENT.executeOpen(null, request, null);
            return HttpReply.read(response);
        } catch (IOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException("the request to " + address + " was interrupted");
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
        if (Throwables.getCausalChain(failure).stream()
                .anyMatch(e -> e instanceof CertificateException || e instanceof SSLPeerUnverifiedException)) {
            return Failure.fatal("the certificate of " + address + " is not trusted: " + cause(failure)
                    + "; check the host name, or name a trust store with -Djavax.net.ssl.trustStore");
        }
        return Failure.unreachable("cannot connect to " + address + ": " + cause(failure));
    }

    private static String cause(IOException failure) {
        if (failure instanceof UnknownHostException) {
            return "the host name is not known";
        }
        return requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName())
                .replaceFirst("^Connect to .* failed: ", "");
    }
}
