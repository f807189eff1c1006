package io.trialgate.runtime.internal.load;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.ListedFiles;
import io.trialgate.ports.Options;

/** Reads the keys by which any target is recognised again: {@code identity} and {@code files}. */
final class TargetIdentity {
    private TargetIdentity() {}

    /** Describes both keys in {@code options}, and returns whether either says anything. */
    static boolean read(Options options) {
        Spec identity = options.spec("identity");
        Value.Builder stated = Value.object();
        if (options.has("identity") && !identity.value().isObject()) {
            options.problem("identity", "identity: expected names and values, such as {git: 3f2a1c9}");
        }
        identity.value().fields().forEach((name, value) -> {
            if (value.isAbsent() || value.text().isBlank()) {
                options.problem("identity", "identity: '" + name + "' has no value, so it would identify nothing");
            }
            stated.put(name, identity.get(name).text());
        });
        boolean any = stated.size() > 0;
        options.describe("identity", any ? stated.build() : Value.MISSING);

        return !ListedFiles.read(options).isEmpty() || any;
    }
}
