package io.trialgate.ports;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The environment variables of a process, and a memory of those that adapters took as secrets. Thread-safe. */
public final class EnvironmentVariables {
    private final Map<String, String> values;
    private final Map<String, String> secrets = new ConcurrentHashMap<>();

    public EnvironmentVariables(Map<String, String> values) {
        this.values = values;
    }

    /** A variable that is no secret, such as an address. Empty if it is not set, or blank. */
    public Optional<String> plain(String name) {
        return Optional.ofNullable(values.get(name)).filter(value -> !value.isBlank());
    }

    /** Like {@link #plain}, and the runtime removes the value from all that it stores or shows. */
    public Optional<String> secret(String name) {
        Optional<String> value = plain(name);
        value.ifPresent(found -> secrets.put(name, found.strip()));
        return value;
    }

    /** The secrets that were read, by the name of their variable. */
    public Map<String, String> secretsRead() {
        return Map.copyOf(secrets);
    }

    /** The names of all that are set. */
    public Set<String> names() {
        return Set.copyOf(values.keySet());
    }
}
