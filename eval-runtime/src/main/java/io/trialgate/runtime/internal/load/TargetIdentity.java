package io.trialgate.runtime.internal.load;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Options;
import io.trialgate.support.io.ListedFiles;
import java.nio.file.Path;
import java.util.List;

/** The keys by which any target is recognised again: {@code identity} and {@code files}. */
record TargetIdentity(boolean isStated, List<Path> files) {

    /** Describes both keys in {@code options}. */
    static TargetIdentity read(Options options) {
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

        List<String> names = ListedFiles.read(options);
        // A name that is no path has been reported.
        List<Path> files = options.loading().problems().any()
                ? List.of()
                : names.stream().map(options.loading().folder()::resolve).toList();
        return new TargetIdentity(any || !names.isEmpty(), files);
    }
}
