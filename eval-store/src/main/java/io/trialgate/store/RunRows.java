package io.trialgate.store;

import com.google.common.base.Suppliers;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A run's rows when this was made. A batch that had loose rows then is read as it stands, since those are too many to remember. */
public final class RunRows {
    private final RunFolder folder;
    private final Set<Integer> looseBatches;
    private final NavigableSet<String> names;
    private final Predicate<String> counts;
    private final ReviewedGrades grades;
    private final Supplier<String> reviewsDigest;

    private RunRows(
            RunFolder folder,
            Set<Integer> looseBatches,
            NavigableSet<String> names,
            Predicate<String> counts,
            ReviewedGrades grades) {
        this.folder = folder;
        this.looseBatches = looseBatches;
        this.names = names;
        this.counts = counts;
        this.grades = grades;
        this.reviewsDigest = Suppliers.memoize(grades::digest);
    }

    static RunRows of(RunFolder folder, ReviewedGrades grades) {
        // Listed first, so that rows which are being merged are found in one place or the other.
        Set<Integer> looseBatches = Set.copyOf(folder.loose().batches());
        NavigableSet<String> names = folder.blobs().list(RunFolder.ROWS);
        return new RunRows(
                folder,
                looseBatches,
                names,
                new LateRows(folder.blobs(), new Segments(folder.blobs()))::counts,
                grades);
    }

    /** The rows of the segments before this one. */
    public RunRows before(int segment) {
        return new RunRows(
                folder, looseBatches, names, counts.and(name -> RunFolder.Part.segmentIfAny(name) < segment), grades);
    }

    public StoredBatch batch(int number) {
        return read(number, looseOf(number));
    }

    /** A batch, of whose loose rows only those of these parts are read. */
    public StoredBatch batch(int number, List<RunFolder.Part> parts) {
        return read(number, parts.stream().map(LooseRows::nameOf).filter(counts).toList());
    }

    /** A digest that changes when the batch's trials do, or when any of the run's text is purged. */
    public String version(int batch) {
        return Sha256.of(Value.from(List.of(
                looseOf(batch),
                laterBlobs(batch),
                reviewsDigest.get(),
                folder.blobs().purges().count())));
    }

    /** A digest that changes whenever the run's trials do. Blobs are written once, so it covers only their names. */
    String version() {
        Stream<String> loose = looseBatches.stream()
                .sorted()
                .map(this::looseOf)
                .filter(some -> !some.isEmpty())
                .map(LooseRows::version);
        return Sha256.of(Value.from(
                List.of(Stream.concat(names.stream().filter(counts), loose).toList(), reviewsDigest.get())));
    }

    private StoredBatch read(int number, List<String> loose) {
        return new StoredBatch(folder, number, new BatchBlobs(folder, number, loose, () -> laterBlobs(number)), grades);
    }

    private List<String> looseOf(int batch) {
        return looseBatches.contains(batch)
                ? folder.loose().names(batch).stream().filter(counts).toList()
                : List.of();
    }

    private List<String> laterBlobs(int batch) {
        return (looseBatches.contains(batch) ? folder.blobs().list(RunFolder.ROWS) : names)
                        .subSet(
                                RunFolder.Part.first(batch).name(RunFolder.TRIALS),
                                false,
                                RunFolder.Part.first(batch + 1).name(""),
                                false)
                        .stream()
                        .filter(name -> name.endsWith(RunFolder.TRIALS) && counts.test(name))
                        .map(name -> name.substring(0, name.length() - RunFolder.TRIALS.length()))
                        .toList();
    }
}
