package io.trialgate.store;

import io.trialgate.domain.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Where a regrade's evidence came from.
 *
 * @param source the run that was regraded
 * @param origin the run that called the target: the source, unless that is a regrade too
 * @param version the origin's {@link StoredRun#version} when its evidence was read
 * @param stopped true if the origin was unfinished then. The reason is not copied, since it may quote a case
 */
public record RegradeSource(String source, String origin, String version, boolean stopped) {

    /** The source that a regrade of this run would have now. */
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
                run.result().filter(RunResult::ranToTheEnd).isEmpty());
    }

    public boolean sharesEvidence(@Nullable RegradeSource other) {
        return other != null && origin.equals(other.origin) && version.equals(other.version);
    }

    Value toValue() {
        return Value.object()
                .put("source", source)
                .put("origin", origin)
                .put("version", version)
                .put("stopped", Values.flag(stopped))
                .build();
    }

    static RegradeSource read(Value json) {
        return new RegradeSource(
                Records.text(json, "source"),
                Records.text(json, "origin"),
                Records.text(json, "version"),
                !json.get("stopped").isAbsent());
    }
}
