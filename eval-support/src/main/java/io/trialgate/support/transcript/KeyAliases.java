package io.trialgate.support.transcript;

import static java.util.stream.Collectors.toUnmodifiableSet;

import io.trialgate.domain.value.Value;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The keys under which different providers write one thing, in order of preference. */
record KeyAliases(List<String> keys) {
    static KeyAliases of(String... keys) {
        return new KeyAliases(List.of(keys));
    }

    /** All the keys of these spellings, and some more. */
    static Set<String> union(List<KeyAliases> spellings, String... more) {
        return Stream.concat(spellings.stream().flatMap(each -> each.keys.stream()), Stream.of(more))
                .collect(toUnmodifiableSet());
    }

    /** The first value that is neither missing nor null; else missing. */
    Value in(Value object) {
        for (int i = 0; i < keys.size(); i++) {
            Value found = object.get(keys.get(i));
            if (!found.isAbsent()) {
                return found;
            }
        }
        return Value.MISSING;
    }

    /** The first value that is an object; else missing. */
    Value objectIn(Value object) {
        for (int i = 0; i < keys.size(); i++) {
            Value found = object.get(keys.get(i));
            if (found.isObject()) {
                return found;
            }
        }
        return Value.MISSING;
    }

    /** True if the object has one of the keys, even with a null value. */
    boolean isStatedIn(Value object) {
        return !Collections.disjoint(object.fields().keySet(), keys);
    }
}
