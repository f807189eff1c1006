package io.trialgate.runtime;

import io.trialgate.domain.value.Value;
import java.util.List;

/**
 * What a purge deleted, or in a dry run would delete.
 *
 * @param abandonedFolders those of runs that were never committed
 * @param copies the copies of the case that went with it, each as "suite/id of eval"
 * @param attachments how many were deleted
 * @param keptAttachments how many of the purged cases' attachments stay, because other stored cases have them
 * @param attachmentsKeptBy for each of those, one such case as "suite/id of run ID"
 */
public record Purged(
        boolean dryRun,
        List<From> runs,
        int cachedReplies,
        int abandonedFolders,
        List<String> copies,
        int attachments,
        int keptAttachments,
        List<String> attachmentsKeptBy) {
    /**
     * One run that it reached.
     *
     * @param files how many were deleted or replaced; 0 if the text had gone before, or was never kept
     * @param ended false if the run may still be going, and may then store more
     */
    public record From(String run, String eval, List<String> suites, long files, boolean ended) {}

    /** As {@code trialgate purge --json} prints it. */
    public Value toValue() {
        return Value.object()
                .put("dry_run", dryRun)
                .put(
                        "runs",
                        Value.list(runs.stream()
                                .map(from -> Value.object()
                                        .put("run", from.run)
                                        .put("eval", from.eval)
                                        .put("suites", Value.from(from.suites))
                                        .put("files", from.files)
                                        .put("ended", from.ended)
                                        .build())
                                .toList()))
                .put("copies", Value.from(copies))
                .put("attachments", attachments)
                .put("kept_attachments", keptAttachments)
                .put("attachments_kept_by", Value.from(attachmentsKeptBy))
                .put("cached_replies", cachedReplies)
                .put("abandoned_folders", abandonedFolders)
                .build();
    }
}
