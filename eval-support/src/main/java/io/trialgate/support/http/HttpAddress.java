package io.trialgate.support.http;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.privacy.InlineCredentials;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import org.apache.hc.core5.net.URIAuthority;

/** An {@code http} or {@code https} URL. Its query may hold a secret, and so is never shown or stored. */
public final class HttpAddress {
    private static final int LAST_PORT = 65_535;

    private final URI uri;
    private final String origin;

    private HttpAddress(URI uri) {
        this.uri = uri;
        this.origin = (uri.getScheme() + "://" + uri.getRawAuthority()).toLowerCase(Locale.ROOT);
    }

    /** Throws an {@link IllegalArgumentException}, which does not repeat the text, if it is no such URL. */
    public static HttpAddress parse(String text) {
        try {
            URI uri = new URI(text.strip());
            checkArgument(
                    uri.getRawAuthority() != null
                            && String.valueOf(uri.getScheme()).matches("(?i)https?"),
                    "expected a URL that starts with http:// or https://");
            checkArgument(
                    !uri.getRawAuthority().contains("@"),
                    "a URL cannot hold a user name or password; name a variable in headers_env instead");
            checkArgument(
                    !InlineCredentials.isIn(uri.getPath()),
                    "the URL's path holds a credential, which would be stored; name a variable in headers_env instead");
            checkArgument(URIAuthority.create(uri.getRawAuthority()).getPort() <= LAST_PORT, "the port is above 65535");
            return new HttpAddress(uri);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("not a valid URL: " + e.getReason());
        }
    }

    /** The scheme, host and port, in lower case. */
    public String origin() {
        return origin;
    }

    public String path() {
        return uri.getRawPath();
    }

    /** The query; empty if there is none. */
    public String query() {
        return requireNonNullElse(uri.getRawQuery(), "");
    }

    /** The same server with another path and query, both already encoded. */
    public HttpAddress at(String path, String query) {
        return parse(origin + path + (query.isEmpty() ? "" : "?" + query));
    }

    /** The address as a manifest holds it, with a hash in place of the query. */
    public Value description() {
        return Value.of(query().isEmpty() ? toString() : this + "?sha256:" + Sha256.of(query().getBytes(UTF_8)));
    }

    URI uri() {
        return uri;
    }

    /** The address without its query. */
    @Override
    public String toString() {
        return origin + path();
    }
}
