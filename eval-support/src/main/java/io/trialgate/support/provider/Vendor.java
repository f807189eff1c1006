package io.trialgate.support.provider;

import java.util.List;
import java.util.regex.Pattern;

/**
 * The company whose service an adapter calls unless {@code base_url} names another.
 *
 * @param name as messages spell it
 * @param baseUrl its own base URL
 * @param origins matches the scheme, host and port of each of its own servers, in lower case
 * @param baseUrlVariable the environment variable that replaces the base URL
 * @param pathAfterVariable what the vendor's own clients add to that variable's URL, such as {@code /v1}
 * @param keyVariables the environment variables that usually hold its key; the first that is set is used
 */
public record Vendor(
        String name,
        String baseUrl,
        Pattern origins,
        String baseUrlVariable,
        String pathAfterVariable,
        List<String> keyVariables) {
    public Vendor {
        keyVariables = List.copyOf(keyVariables);
    }

    /** For a vendor whose variable holds the whole base URL. */
    public Vendor(String name, String baseUrl, Pattern origins, String baseUrlVariable, List<String> keyVariables) {
        this(name, baseUrl, origins, baseUrlVariable, "", keyVariables);
    }
}
