package io.trialgate.adapters.agent.http;

import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.support.http.HttpAddress;
import io.trialgate.support.http.HttpEndpoint;
import io.trialgate.support.http.HttpReply;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where a service states its own build: {@code identity_url}, and the part of the reply that {@code identity_at} picks. */
record IdentitySource(HttpAddress address, HttpEndpoint endpoint, Pointer part) {
    private static final String URL_KEY = "identity_url";
    private static final String PART_KEY = "identity_at";
    private static final int MAX_LENGTH = 16_000;

    static Optional<IdentitySource> read(Options options, HttpAddress service, Map<String, String> headers) {
        Optional<HttpAddress> address = options.parsed(
                URL_KEY, text -> HttpAddress.parse(text.startsWith("/") ? service.origin() + text : text));
        Pointer part = options.parsed(PART_KEY, Pointer::parse).orElse(Pointer.ROOT);
        if (options.has(PART_KEY) && !options.has(URL_KEY)) {
            options.problem(
                    PART_KEY, "identity_at picks a part of what identity_url says, and there is no identity_url");
        }
        options.describe(URL_KEY, Value.MISSING);
        // The service's credentials are for its own host alone.
        return address.map(at -> new IdentitySource(
                at, new HttpEndpoint(at, at.origin().equals(service.origin()) ? headers : Map.of()), part));
    }

    Value ask() throws Failure, InterruptedException {
        HttpReply reply = endpoint.get();
        if (!reply.isSuccess()) {
            Failure failure = Failure.environment(
                    address + " replied " + reply.status() + ": " + HttpReply.excerpt(reply.text()));
            throw reply.status() >= 500 || reply.status() == 429
                    ? failure.withRetryAfter(reply.retryAfter())
                    : failure.withoutRetry();
        }
        Value json = reply.json();
        Value identity = part.find(
                json.isObject() || json.isList() || json.isText()
                        ? json
                        : Value.of(reply.text().strip()));
        if (identity.isAbsent()
                || identity.text().isBlank()
                || Set.of("{}", "[]", "null").contains(identity.text())) {
            throw unusable("states nothing" + (part.steps().isEmpty() ? "" : " at " + part));
        } else if (reply.header("content-type").contains("html")) {
            // A sign-in page or an application's catch-all would be the same for every build.
            throw unusable("is a web page; it should state a build as JSON or plain text");
        } else if (reply.isTooLarge() || identity.text().length() > MAX_LENGTH) {
            throw unusable(
                    "states more than " + Words.count(MAX_LENGTH, "character") + "; pick a part with identity_at");
        }
        return identity;
    }

    private Failure unusable(String why) {
        return Failure.environment(address + " " + why).withoutRetry();
    }
}
