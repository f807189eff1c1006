package io.trialgate.store;

import io.trialgate.domain.CostLimit;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Store;
import io.trialgate.ports.TrialExecutor;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The blobs through which the workers of one segment coordinate. None holds text of a case. Thread-safe. */
public final class JobFolder {
    static final String FOLDER = "jobs";

    private static final String JOB = "job.json";
    private static final String BASELINE = "baseline.json";
    private static final String HALTED = "halted.json";
    private static final String CLOSED = "closed.json";
    private static final String ATTEMPTS = "attempts";
    private static final String REVISIONS = "revisions";

    private final Store store;
    private final SealedBlobs blobs;
    private final String run;
    private final String prefix;
    private final int segment;

    /**
     * The options that the segment was submitted with.
     *
     * @param baseline the id of a run, or the name of a file that was copied into this folder
     */
    public record Terms(
            TrialExecutor.Job job, boolean cache, @Nullable String baseline) {}

    private record StoredTerms(
            String queue,
            int concurrency,
            @Nullable BigDecimal maxCost,
            @Nullable BigDecimal earlierCost,
            boolean cache,
            @Nullable String baseline) {}

    /** The random {@code claim} lets a store that lost the reply to a write tell whose claim was stored. */
    private record Claim(Instant started, String worker, UUID claim) {}

    private record Halt(boolean early) {}

    JobFolder(Store store, String run, int segment) {
        this.store = store;
        this.blobs = SealedBlobs.of(store, RunStore.folderOf(run));
        this.run = run;
        this.segment = segment;
        this.prefix = blobs.path(FOLDER + "/" + RunFolder.padded(segment, 4) + "/");
    }

    /** The numbers of a run's segments that were handed to workers, newest first. */
    static Stream<Integer> segments(SealedBlobs blobs) {
        return blobs.list(FOLDER).descendingSet().stream()
                .map(name -> name.substring(FOLDER.length() + 1))
                .filter(name -> name.matches("\\d{4,9}"))
                .map(Integer::valueOf);
    }

    public int segment() {
        return segment;
    }

    public void open(Terms terms, byte @Nullable [] baselineFile) {
        if (baselineFile != null) {
            store.put(prefix + BASELINE, baselineFile);
        }
        CostLimit cost = terms.job.costLimit();
        BigDecimal limit = cost == null ? null : cost.limit();
        BigDecimal earlier = cost == null ? null : cost.earlier();
        put(
                JOB,
                new StoredTerms(
                        terms.job.queue(), terms.job.concurrency(), limit, earlier, terms.cache, terms.baseline));
    }

    /** Empty if the segment was not handed to workers. */
    public Optional<Terms> terms() {
        return Records.find(store, prefix + JOB, StoredTerms.class).map(stored -> {
            CostLimit limit = null;
            if (stored.maxCost != null) {
                if (stored.earlierCost == null) {
                    throw Records.damaged(prefix + JOB, "has a cost limit without 'earlier_cost'");
                }
                limit = new CostLimit(stored.maxCost, stored.earlierCost, CostLimit.Charge.NONE);
            }
            TrialExecutor.Job job = new TrialExecutor.Job(run, segment, stored.queue, stored.concurrency, limit);
            return new Terms(job, stored.cache, stored.baseline);
        });
    }

    public Optional<byte[]> baselineFile() {
        return store.get(prefix + BASELINE);
    }

    /** Claims an attempt before it starts. Returns true only to the first caller that claims it. */
    public boolean claim(int batch, int place, int attempt, Instant at, String worker) {
        return put(
                ATTEMPTS + "/" + batch + "/" + place + "-" + attempt + ".json",
                new Claim(at, worker, UUID.randomUUID()));
    }

    /** Stops further attempts from starting. Only the first reason is kept; null means that the segment is complete. */
    public void halt(@Nullable String why) {
        if (why != null && !isHalted()) {
            blobs.tryPut(RunFolder.stopName(segment), RunFolder.stopRecord(why));
        }
        put(HALTED, new Halt(why != null));
    }

    public boolean isHalted() {
        return store.get(prefix + HALTED).isPresent();
    }

    /** Closes the segment to further rows and attempts, deletes its claims, and returns the reason if it was halted early. */
    public Optional<String> close() {
        halt(null);
        store.put(prefix + CLOSED, Records.bytes(Records.start()));
        for (String batch : store.list(prefix + ATTEMPTS)) {
            String folder = prefix + ATTEMPTS + "/" + batch;
            store.list(folder).forEach(claim -> store.delete(folder + "/" + claim));
        }
        return Records.find(store, prefix + HALTED, Halt.class)
                .filter(Halt::early)
                .map(unused -> blobs.stopReason(segment).orElse(RunResult.REASON_PURGED));
    }

    public boolean isClosed() {
        return store.get(prefix + CLOSED).isPresent();
    }

    public void note(ModelRevisions seen) {

        put(REVISIONS + "/" + Sha256.of(Value.from(List.of(seen.target(), seen.judges()))) + ".json", seen);
    }

    public ModelRevisions revisions() {
        return store.list(prefix + REVISIONS).stream()
                .flatMap(name -> Records.find(store, prefix + REVISIONS + "/" + name, ModelRevisions.class).stream())
                .reduce(ModelRevisions.NONE, ModelRevisions::and);
    }

    private boolean put(String name, Record record) {
        return store.put(prefix + name, Records.bytes(record));
    }
}
