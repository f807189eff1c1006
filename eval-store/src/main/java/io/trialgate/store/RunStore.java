package io.trialgate.store;

import com.google.common.collect.Lists;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Store;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The runs in a store. */
public final class RunStore {
    static final String MARKER = "store.json";
    static final String RUNS = "runs";
    private static final DateTimeFormatter TO_THE_SECOND =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final int RANDOM_BITS = 14;

    /** Counts on from a random start, so that the runs which one process begins in the same millisecond never share an id. */
    private static final AtomicInteger NEXT_SUFFIX =
            new AtomicInteger(ThreadLocalRandom.current().nextInt());

    private final Store store;
    private final Chain chain;

    /** Refuses a store of a newer format, and one that is half copied. */
    public RunStore(Store store) {
        this.store = store;
        this.chain = new Chain(store);
        store.get(MARKER).ifPresent(marker -> Records.read(MARKER, marker, Function.identity()));
        StoreCopy.requireFinished(store);
    }

    /**
     * A folder for a new run, which is no run until it is committed. Ids sort by the millisecond of their start, and a new one
     * comes last even if another machine's clock is ahead.
     */
    public RunFolder create(Instant now) {
        Instant start = Lists.reverse(ids()).stream()
                .flatMap(id -> startOf(id).stream())
                .findFirst()
                .map(last -> last.plusMillis(1))
                .filter(now::isBefore)
                .orElse(now);
        int suffix = (Math.floorMod(start.toEpochMilli(), 1000) << RANDOM_BITS)
                | Math.floorMod(NEXT_SUFFIX.getAndIncrement(), 1 << RANDOM_BITS);
        String id = TO_THE_SECOND.format(start) + "-" + HexFormat.of().toHexDigits(suffix, 6);
        return new RunFolder(id, SealedBlobs.staged(store, folderOf(id)));
    }

    public Optional<Path> folder() {
        return store.folder();
    }

    /** Where a run is kept, for people. */
    public String locationOf(String id) {
        return store.location().map(place -> place + "/" + folderOf(id)).orElse("unknown");
    }

    public Chain chain() {
        return chain;
    }

    public CalibrationFolder calibrations() {
        return new CalibrationFolder(store);
    }

    public ExposureLog exposures() {
        return new ExposureLog(store);
    }

    public BuildIndex builds() {
        return new BuildIndex(store);
    }

    public CheckFolder checks() {
        return new CheckFolder(store);
    }

    public ReplyCache cache() {
        return new ReplyCache(store);
    }

    /** The runs whose ids match, newest first, each read when it is reached. */
    public Stream<StoredRun> runs(Predicate<String> id) {
        return Lists.reverse(ids()).stream().filter(id).flatMap(each -> open(each).stream());
    }

    /** The names of the runs' folders, oldest first. One that was never committed holds no run. */
    public List<String> ids() {
        return store.list(RUNS);
    }

    /** True if a run was committed under this id, even if it is damaged now, and has not been pruned. */
    public boolean holds(String id) {
        List<String> names = store.list(folderOf(id));
        return names.contains(RunFolder.RECORD)
                || (names.contains(RunFolder.SEGMENTS) && !names.contains(PrunedRuns.MARK));
    }

    /** True if this could name a run's folder. */
    public static boolean isName(String id) {
        return id.matches("[a-z0-9_-][a-z0-9._-]{0,99}");
    }

    /** A digest that changes with a run's rows, segments, reviews and purges. Blobs are written once, so it covers only their names. */
    public String version(String id) {
        LooseRows loose = new LooseRows(SealedBlobs.of(store, folderOf(id)));
        return Sha256.of(Value.from(List.of(
                loose.batches().stream()
                        .map(loose::names)
                        .map(LooseRows::version)
                        .toList(),
                Stream.of(RunFolder.SEGMENTS, ReviewLog.FOLDER, ReviewLog.NOTES, PurgeHistory.FOLDER)
                        .map(folder -> store.list(folderOf(id) + "/" + folder))
                        .toList())));
    }

    public Optional<StoredRun> open(String id) {
        return open(store, id);
    }

    static Optional<StoredRun> open(Store store, String id) {
        return new RunFolder(id, SealedBlobs.of(store, folderOf(id))).open();
    }

    /** Opens a run that another record names, so that its absence is damage. */
    public StoredRun require(String id) {
        return open(id).orElseThrow(() -> Records.missing(folderOf(id)));
    }

    /** The runs behind a regrade, from its source to its origin; none for any other run. */
    public List<StoredRun> sourcesOf(StoredRun run) {
        Map<String, StoredRun> sources = new LinkedHashMap<>();
        RegradeSource link = run.record().regradeSource();
        while (link != null && !sources.containsKey(link.source())) {
            StoredRun source = require(link.source());
            sources.put(link.source(), source);
            link = source.record().regradeSource();
        }
        return List.copyOf(sources.values());
    }

    /** Throws unless these blobs, by their full names, still have these digests. */
    public void requireUnchanged(Map<String, String> digests) {
        digests.forEach((name, digest) -> Records.require(store, name, digest));
    }

    Store store() {
        return store;
    }

    static String folderOf(String id) {
        return RUNS + "/" + id;
    }

    static void mark(Store store) {
        store.put(MARKER, Records.bytes(Records.start()));
    }

    /** The millisecond that an id stands for; empty if this is not the name of a run. */
    private static Optional<Instant> startOf(String id) {
        int dash = id.lastIndexOf('-');
        try {
            return Optional.of(Instant.from(TO_THE_SECOND.parse(id.substring(0, Math.max(0, dash))))
                    .plusMillis(HexFormat.fromHexDigits(id.substring(dash + 1)) >> RANDOM_BITS));
        } catch (DateTimeException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
