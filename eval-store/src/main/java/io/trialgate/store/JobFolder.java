package io.trialgate.store;

import io.trialgate.domain.CostLimit;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Store;
import io.trialgate.ports.TrialExecutor;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the workers of one segment tell each other through the store. None of it is text of a case. Thread-safe. */
public final class JobFolder {
    static final String FOLDER = "jobs";

    private static final String JOB = "job.json";
    private static final String BASELINE = "baseline.json";
    private static final String HALTED = "halted.json";
    private static final String CLOSED = "closed.json";
    private static final String REVISIONS = "revisions";

    private final Store store;
    private final String run;
    private final String prefix;
    private final int segment;

    /**
     * How the segment was asked to go.
     *
     * @param baseline the name of a run, or of a file of which there is a copy here
     */
    public record Terms(
            TrialExecutor.Job job, boolean cache, @Nullable String baseline) {}

    JobFolder(Store store, String run, int segment) {
        this.store = store;
        this.run = run;
        this.segment = segment;
        this.prefix = RunStore.folderOf(run) + "/" + FOLDER + "/" + RunFolder.padded(segment, 4) + "/";
    }

    /** Those of a run that were handed to workers, newest first. */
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
        put(
                JOB,
                Records.start()
                        .put("queue", terms.job.queue())
                        .put("concurrency", terms.job.concurrency())
                        .put(
                                "max_cost",
                                terms.job.costLimit() == null
                                        ? Value.MISSING
                                        : Value.of(terms.job.costLimit().limit()))
                        .put(
                                "earlier_cost",
                                terms.job.costLimit() == null
                                        ? Value.MISSING
                                        : Value.of(terms.job.costLimit().earlier()))
                        .put("cache", terms.cache)
                        .put("baseline", terms.baseline));
    }

    /** Empty if the segment was not handed to workers. */
    public Optional<Terms> terms() {
        return read(JOB, json -> {
            CostLimit limit = json.get("max_cost").isMissing()
                    ? null
                    : new CostLimit(
                            json.get("max_cost").number(),
                            json.get("earlier_cost").number(),
                            CostLimit.Charge.NONE);
            return new Terms(
                    new TrialExecutor.Job(
                            run, segment, Records.text(json, "queue"), (int) Records.whole(json, "concurrency"), limit),
                    json.get("cache").isTrue(),
                    Records.optionalText(json, "baseline"));
        });
    }

    public Optional<byte[]> baselineFile() {
        return store.get(prefix + BASELINE);
    }

    /** Records that an attempt is about to act. Of all who try the same one, only the first is told true. */
    public boolean claim(int batch, int place, int attempt, Instant at, String worker) {
        return put(
                "attempts/" + batch + "/" + place + "-" + attempt + ".json",
                // With a value of its own, a store that lost the answer to a write can tell whose claim stands.
                Records.start()
                        .put("started", at.toString())
                        .put("worker", worker)
                        .put("claim", UUID.randomUUID().toString()));
    }

    /** No further attempt is to start. The first reason stands; with none, the segment has run to its end. */
    public void halt(@Nullable String why) {
        if (why != null && !isHalted()) {
            store.put(RunStore.folderOf(run) + "/" + RunFolder.stopName(segment), RunFolder.stopRecord(why));
        }
        put(HALTED, Records.start().put("early", why != null));
    }

    public boolean isHalted() {
        return store.get(prefix + HALTED).isPresent();
    }

    /** Takes no more rows into the segment, and returns why it was halted early, if it was. */
    public Optional<String> close() {
        halt(null);
        put(CLOSED, Records.start());
        String stop = RunStore.folderOf(run) + "/" + RunFolder.stopName(segment);
        return read(HALTED, json -> json.get("early").isTrue())
                .filter(early -> early)
                .map(early -> store.get(stop)
                        .map(bytes -> Records.read(stop, bytes, json -> Records.text(json, "why")))
                        .orElse(RunResult.REASON_PURGED));
    }

    public boolean isClosed() {
        return store.get(prefix + CLOSED).isPresent();
    }

    public void note(ModelRevisions seen) {
        Value.Builder record =
                Records.start().put("target", Value.from(seen.target())).put("judges", Value.from(seen.judges()));
        put(REVISIONS + "/" + Sha256.of(Value.from(List.of(seen.target(), seen.judges()))) + ".json", record);
    }

    public ModelRevisions revisions() {
        return store.list(prefix + REVISIONS).stream()
                .flatMap(name -> read(
                        REVISIONS + "/" + name,
                        json -> new ModelRevisions(
                                Records.texts(json.get("target")), Records.texts(json.get("judges"))))
                        .stream())
                .reduce(ModelRevisions.NONE, ModelRevisions::and);
    }

    private boolean put(String name, Value.Builder record) {
        return store.put(prefix + name, Records.bytes(record.build()));
    }

    private <T> Optional<T> read(String name, Function<Value, T> decode) {
        return store.get(prefix + name).map(bytes -> Records.read(prefix + name, bytes, decode));
    }
}
