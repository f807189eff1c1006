package io.trialgate.runtime.internal.store;

import io.trialgate.domain.value.Value;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a regrade's evidence came from.
 *
 * @param source the run that was regraded
 * @param origin the run that called the target: the source, unless that is a regrade too
 * @param version the origin's, when its evidence was taken
 * @param stopped why the origin had not run to its end by then; null if it had
 */
public record Derivation(
        String source,
        String origin,
        String version,
        @Nullable String stopped) {

    /** Of a regrade of this run, if it were made now. */
    public static Derivation from(StoredRun run) {
        String id = run.record().id();
        Derivation earlier = run.record().derivation();
        if (earlier != null) {
            return new Derivation(id, earlier.origin, earlier.version, earlier.stopped);
        }
        Optional<RunResult> result = run.result();
        return new Derivation(
                id,
                id,
                run.version(),
                result.isEmpty() ? RunResult.UNFINISHED : result.get().stopped());
    }

    public boolean sharesEvidence(@Nullable Derivation other) {
        return other != null && origin.equals(other.origin) && version.equals(other.version);
    }

    Value toValue() {
        return Value.object()
                .put("source", source)
                .put("origin", origin)
                .put("version", version)
                .put("stopped", stopped)
                .build();
    }

    static @Nullable Derivation read(Value json) {
        return json.isMissing()
                ? null
                : new Derivation(
                        Records.text(json, "source"),
                        Records.text(json, "origin"),
                        Records.text(json, "version"),
                        Records.optionalText(json, "stopped"));
    }
}
