package io.trialgate.runtime;

import java.util.HashMap;
import java.util.Map;

/** Names and values by which a build is recognised again, such as a commit or an image digest. */
public record Identity(Map<String, String> values) {
    public Identity {
        values = Map.copyOf(values);
    }

    /** An identity of one part, such as {@code Identity.of("git", commit)}. */
    public static Identity of(String name, String value) {
        return new Identity(Map.of(name, value));
    }

    /** A copy with one more part. */
    public Identity and(String name, String value) {
        Map<String, String> more = new HashMap<>(values);
        more.put(name, value);
        return new Identity(more);
    }
}
