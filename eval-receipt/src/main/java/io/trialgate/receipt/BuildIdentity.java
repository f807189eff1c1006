package io.trialgate.receipt;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The names and values by which a promoted build is recognised.
 *
 * @param stated what the eval said of the build
 * @param reported what the service said of itself while it was measured. Nested names are joined by dots, and plain text has the name {@value #PLAIN_TEXT}
 */
public record BuildIdentity(Map<String, String> stated, Map<String, String> reported) {
    /** The name of an identity that a service reported as plain text. A value of any name matches it. */
    public static final String PLAIN_TEXT = "text";

    /** Copies the maps. */
    public BuildIdentity {
        stated = Map.copyOf(stated);
        reported = Map.copyOf(reported);
    }

    /**
     * True if a build with this identity is the promoted one. It must give all that was reported or, if nothing was, all that was stated.
     * Whatever else it gives must have been stated.
     */
    public boolean matches(Map<String, String> given) {
        Map<String, String> required = reported.isEmpty() ? stated : reported;
        Set<Map.Entry<String, String>> rest = new HashSet<>(Map.copyOf(given).entrySet());
        boolean hasRequired = reported.keySet().equals(Set.of(PLAIN_TEXT))
                ? rest.removeIf(part -> part.getValue().equals(reported.get(PLAIN_TEXT)))
                : !required.isEmpty() && rest.containsAll(required.entrySet()) && rest.removeAll(required.entrySet());
        return hasRequired && stated.entrySet().containsAll(rest);
    }

    /** What a build must give, such as {@code git=3f2a1c9}; or "none". */
    @Override
    public String toString() {
        return describe(reported.isEmpty() ? stated : reported);
    }

    /** An identity in words, such as {@code git=3f2a1c9, region=eu}; or "none". */
    public static String describe(Map<String, String> identity) {
        return identity.isEmpty()
                ? "none"
                : new TreeMap<>(identity)
                        .entrySet().stream().map(Object::toString).collect(joining(", "));
    }
}
