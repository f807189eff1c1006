package io.trialgate.runtime;

import com.google.common.collect.Maps;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.Map;

/**
 * What a prune deleted, or in a dry run would delete.
 *
 * @param runs their ids, oldest first
 * @param spared the runs that were old enough and stay, each with the reason
 */
public record PruneResult(boolean dryRun, List<String> runs, Map<String, Cause> spared) {
    /** Why an old run stays. */
    public enum Cause {
        /** A promotion was decided from it. */
        PROMOTION,
        /** It is the baseline of a run that stays, or the source of a regrade that does. */
        NEEDED,
        /** Its trials are weighed with those of a run of the same build that stays. */
        POOLED,
        RUNNING,
        /** Deleting it would hide the damage. */
        DAMAGED
    }

    /** As {@code trialgate prune --json} prints it. */
    public Value toValue() {
        return Value.object()
                .put("dry_run", dryRun)
                .put("runs", Value.from(runs))
                .put("spared", Value.from(Maps.transformValues(spared, Words::of)))
                .build();
    }
}
