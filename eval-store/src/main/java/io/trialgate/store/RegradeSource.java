package io.trialgate.store;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_DEFAULT;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * Where a regrade's evidence came from.
 *
 * @param source the run that was regraded
 * @param origin the run that called the target: the source, unless that is a regrade too
 * @param version the origin's, when its evidence was taken
 * @param stopped whether the origin had not run to its end by then. The reason may quote a case, so it stays where a purge can take it
 */
public record RegradeSource(
        String source,
        String origin,
        String version,
        @JsonInclude(NON_DEFAULT) boolean stopped) {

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
}
