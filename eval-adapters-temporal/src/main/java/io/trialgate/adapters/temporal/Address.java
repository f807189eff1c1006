package io.trialgate.adapters.temporal;

import io.trialgate.ports.InvalidInputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a Temporal namespace is. It holds no secret. */
record Address(String host, int port, String namespace) {
    private static final int DEFAULT_PORT = 7233;
    private static final Pattern FORM =
            Pattern.compile("temporal://([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::([1-9]\\d{0,4}))?/([\\w.-]+)/?");
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");

    /** Parses a location. The error does not quote it, since it may hold a password. */
    static Address parse(String location) {
        Matcher parts = FORM.matcher(location);
        if (parts.matches()) {
            int port = parts.group(2) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(2));
            if (port <= 65_535) {
                return new Address(parts.group(1), port, parts.group(3));
            }
        }
        throw new InvalidInputException("write the executor as temporal://HOST[:PORT]/NAMESPACE, such as"
                + " temporal://localhost/default; a key goes in " + ConnectionSecurity.API_KEY);
    }

    String server() {
        return host + ":" + port;
    }

    boolean isLoopback() {
        return LOOPBACK.matcher(host).matches();
    }
}
