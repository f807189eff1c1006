package io.trialgate.store;

import io.trialgate.domain.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Where a regrade's evidence came from.
 *
 * @param source the run that was regraded
 * @param origin the run that called the target: the source, unless that is a regrade too
 * @param version the origin's, when its evidence was taken
 * @param stopped whether the origin had not run to its end by then. The reason may quote a case, so it stays where a purge can take it
 */
public record RegradeSource(String source, String origin, String version, boolean stopped) {

    /** Of a regrade of this run, if it were made now. */
    public static RegradeSource from(StoredRun run) {
        String id = run.record().id();
        RegradeSource earlier = run.record().regradeSource();
        if (earlier != null) {
            return new RegradeSource(id, earlier.origin, earlier.version, earlier.stopped);
        }

        return new RegradeSource(
                id,
                id,
                run.version(),
                run.result().filter(result -> result.stopped() == null).isEmpty());
    }

    public boolean sharesEvidence(@Nullable RegradeSource other) {
        return other != null && origin.equals(other.origin) && version.equals(other.version);
    }

    Value toValue() {
        return Value.object()
                .put("source", source)
                .put("origin", origin)
                .put("version", version)
                .put("stopped", stopped ? Value.TRUE : Value.MISSING)
                .build();
    }

    static @Nullable RegradeSource read(Value json) {
        return json.isMissing()
                ? null
                : new RegradeSource(
                        Records.text(json, "source"),
                        Records.text(json, "origin"),
                        Records.text(json, "version"),
                        !json.get("stopped").isAbsent());
    }
}
