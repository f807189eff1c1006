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
 * @param keyVariables the environment variables that usually hold its key; the first that is set is used
 */
public record Vendor(String name, String baseUrl, Pattern origins, String baseUrlVariable, List<String> keyVariables) {
    public Vendor {
        keyVariables = List.copyOf(keyVariables);
    }
}
