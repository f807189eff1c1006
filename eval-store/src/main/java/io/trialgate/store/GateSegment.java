package io.trialgate.store;

import io.trialgate.domain.value.Value;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A segment that runs no trial, and decides again with every review so far. It is stored only once it has decided. */
public final class GateSegment {
    private final StoredRun run;
    private final Segments segments;

    /** Throws if a review was edited or deleted after it entered the chain. */
    public GateSegment(StoredRun run, Chain chain, Instant now) {
        SealedBlobs blobs = run.folder().blobs();
        String folder = blobs.path(ReviewLog.FOLDER + "/");
        this.segments = new Segments(blobs);
        Map<String, String> chained = new HashMap<>();
        chain.entries().stream()
                .filter(entry -> entry.kind().equals(ReviewLog.KIND))
                .forEach(entry -> entry.covers().forEach((name, digest) -> {
                    if (name.startsWith(folder)) {
                        chained.put(ReviewLog.FOLDER + "/" + name.substring(folder.length()), digest);
                    }
                }));

        blobs.expect(chained);
        List<String> names = ReviewLog.names(blobs);
        this.run = run.with(names);
        // A review is missing from the chain if its writer died just after storing it.
        names.stream()
                .filter(name -> !chained.containsKey(name))
                .forEach(name -> ReviewLog.appendToChain(chain, now, blobs, name));
    }

    /** The run with every review. */
    public StoredRun run() {
        return run;
    }

    /** The run's latest result, even if a later segment has none. */
    public Optional<RunResult> earlier() {
        return segments.lastWith(RunFolder.RESULT).flatMap(run::resultOf);
    }

    /** True if the last segment that ran trials is still going, or died. */
    public boolean isUnfinished() {
        return !segments.hasEnded();
    }

    /** Stores the decision. Throws if another segment has begun meanwhile, since this result would hide that one's. */
    public void store(Value context, RunResult result) {
        run.folder().beginGate(segments.next(), result.ended(), context, isUnfinished());
        run.finish(segments.next(), result);
        BuildIndex.addResult(run, result);
    }
}
