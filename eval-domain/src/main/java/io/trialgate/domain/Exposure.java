package io.trialgate.domain;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.time.Instant;

/**
 * One time that a holdout was run, or its text was shown.
 *
 * @param run the run that was made, or whose text was shown; empty if a case was moved
 * @param by the reviewer, else whoever started the CI job, else the system's user; recorded, not authenticated
 * @param number how many exposures these cases have had, with this one
 */
public record Exposure(Instant at, Kind kind, String eval, String suite, String run, String by, long number) {
    /** How a holdout was exposed. */
    public enum Kind {
        RUN,
        REGRADE,
        REVIEW,
        EXPORT,
        /** A regrade took its evidence into a suite that is no holdout. */
        RECLASSIFY,
        /** One of its cases was copied or moved into another suite. */
        EDIT
    }

    public Value toValue() {
        return Value.object()
                .put("at", at.toString())
                .put("kind", Words.of(kind))
                .put("eval", eval)
                .put("suite", suite)
                .put("run", run)
                .put("by", by)
                .put("number", number)
                .build();
    }
}
