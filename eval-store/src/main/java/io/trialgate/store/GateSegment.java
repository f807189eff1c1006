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

    /** Reviews that were edited or deleted since they entered the chain are refused as damage. */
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
        // Their writer died between the two steps.
        names.stream()
                .filter(name -> !chained.containsKey(name))
                .forEach(name -> ReviewLog.enter(chain, now, blobs, name));
    }

    /** The run with every review. */
    public StoredRun run() {
        return run;
    }

    /** The latest result that there is, even if a later segment has none. */
    public Optional<RunResult> earlier() {
        return segments.lastWith(RunFolder.RESULT).flatMap(run::resultOf);
    }

    /** Whether the last segment that ran trials is still going, or died. */
    public boolean isEarly() {
        return !segments.isAtRest();
    }

    /** Fails if another segment has begun in the meantime, whose result this one would hide. */
    public void store(Value context, RunResult result) {
        run.folder().beginGate(segments.next(), result.ended(), context, isEarly());
        run.finish(segments.next(), result);
    }
}
