package io.trialgate.runtime;

import io.trialgate.domain.value.Value;

/**
 * The result of copying a store.
 *
 * @param files how many were written; those that were already there are not counted
 * @param audit of the destination, afterwards
 */
public record Copied(long files, long bytes, Audit audit) {
    /** As {@code trialgate store copy --json} prints it. */
    public Value toValue() {
        return Value.object()
                .put("files", files)
                .put("bytes", bytes)
                .put("runs", audit.runs())
                .put("head", audit.head().isEmpty() ? Value.NULL : Value.of(audit.head()))
                .put("intact", audit.isIntact())
                .put("problems", Value.from(audit.problems()))
                .build();
    }
}
