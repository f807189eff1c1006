package io.trialgate.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import io.trialgate.domain.gate.RunJudges;
import io.trialgate.domain.review.ReviewQuestion;
import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads one run. Its trials include only the reviews that its latest seal listed when it was first read. */
public final class StoredRun {
    /** The key by which a segment's context says that the cache was on. */
    public static final String CACHE = "cache";

    private final RunFolder folder;
    private final SealedBlobs blobs;
    private final RunRecord record;
    private final Supplier<ReviewedGrades> reviewedGrades;
    private @Nullable List<String> reviews;

    StoredRun(RunFolder folder, RunRecord record) {
        this.folder = folder;
        this.blobs = folder.blobs();
        this.record = record;
        this.reviewedGrades = Suppliers.memoize(() -> new ReviewedGrades(ReviewLog.of(blobs, reviews())));
    }

    public RunFolder folder() {
        return folder;
    }

    public RunRecord record() {
        return record;
    }

    /** The run's judges, with their current calibrations. */
    public RunJudges runJudges() {
        return new CalibrationFolder(blobs.store()).runJudges(record.suites());
    }

    /** The last segment's result; empty if that segment is still going or died, or if a critical failure has come since. */
    public Optional<RunResult> result() {
        Segments segments = new Segments(blobs);
        Optional<RunResult> result = segments.last().flatMap(this::resultOf);
        Map<String, String> sealed = enforceLastSeal(segments);
        return result.filter(unused -> new LateRows(blobs, segments).critical().allMatch(sealed::containsKey));
    }

    /** The result of the segment that wrote a row; empty if it is still going, or died. */
    public Optional<RunResult> resultOf(ReviewQuestion question) {
        return resultOf(RunFolder.Part.segmentOf(question.row()));
    }

    /** The rows as they stand now. Reading one that has changed since it was sealed is refused. */
    public RunRows rows() {
        return rows(reviewedGrades);
    }

    /** The rows as the graders left them, with no review. */
    public RunRows rowsAsGraded() {
        return rows(() -> ReviewedGrades.NONE);
    }

    /** Stores a segment's result, with a seal: the digest of every blob behind it. */
    public void finish(int segment, RunResult result) {
        folder.finish(segment, result, reviews());
    }

    /** Seals a segment while workers or a former owner may still write, so that its result covers a fixed set of rows. */
    public void seal(int segment, @Nullable String stopped) {
        var unused = folder.seal(segment, stopped, reviews());
    }

    public boolean hasResult(int segment) {
        return resultOf(segment).isPresent();
    }

    /** The models that answered in earlier segments. */
    public ModelRevisions revisionsBefore(int segment) {
        return IntStream.range(0, segment)
                .mapToObj(this::resultOf)
                .flatMap(Optional::stream)
                .map(RunResult::revisions)
                .reduce(ModelRevisions.NONE, ModelRevisions::and);
    }

    public JobFolder job(int segment) {
        return new JobFolder(blobs.store(), record.id(), segment);
    }

    /** The last segment that was handed to workers, if it has no result yet. */
    public Optional<JobFolder> openJob() {
        return JobFolder.segments(blobs)
                .map(this::job)
                .filter(job -> job.terms().isPresent())
                .findFirst()
                .filter(job -> !hasResult(job.segment()));
    }

    /** The store that holds it. */
    public RunStore runStore() {
        return new RunStore(blobs.store());
    }

    /** Reads the whole run, and throws if anything was edited, removed or added since it was sealed. */
    public void requireIntact() {
        IntegrityCheck.require(this);
        new AttachmentFolder(blobs.store()).requireIntact(this, new HashSet<>());
    }

    /**
     * The digests of the run's record and segments, by their full names. Through the seals they cover the whole run.
     */
    public Map<String, String> records() {

        NavigableSet<String> names = blobs.list(RunFolder.SEGMENTS);
        names.add(RunFolder.RECORD);
        Map<String, String> records = new TreeMap<>();
        names.forEach(name -> records.put(blobs.path(name), blobs.originalDigest(name)));
        return records;
    }

    /** How the identity that the target reports changed during the run, if it did. */
    public Optional<String> targetChange() {
        enforceLastSeal();
        return blobs.find(RunFolder.TARGET_CHANGE, json -> Records.text(json, "change"));
    }

    /** The notes of its record, those that a worker or a resume added, and those of its result. */
    public List<String> notes() {
        enforceLastSeal();
        List<String> notes = new ArrayList<>(record().notes());
        blobs.find(RunFolder.LATER_NOTES, json -> json.get("notes").items())
                .ifPresent(later -> later.forEach(note -> notes.add(note.text())));
        result().ifPresent(result -> notes.addAll(result.notes()));
        return notes;
    }

    /** True if a case's text had been purged when the rows were last listed. */
    public boolean isPurged(String suite, String caseId) {
        return blobs.purges().cover(suite, caseId);
    }

    /** Every label so far, to read and to add to. */
    public ReviewLog reviewLog() {
        return ReviewLog.whole(blobs.unsealed());
    }

    /** True if a pending grade has a label that this run's trials do not include yet. */
    public boolean hasNewerReviews() {
        NavigableSet<String> newer = blobs.list(ReviewLog.FOLDER);
        reviews().forEach(newer::remove);
        return ReviewLog.of(blobs, newer).all().keySet().stream().anyMatch(ReviewQuestion::pending);
    }

    /** How many trials have a pending grade on which people disagree, by the labels that this run includes. */
    public int disputedTrials() {
        return reviewedGrades.get().disputedTrials();
    }

    /** A digest that changes whenever the run's trials do. */
    public String version() {
        return RunRows.of(folder, reviewedGrades.get()).version();
    }

    /** A view of this run whose trials include these reviews. */
    StoredRun with(List<String> reviewNames) {
        StoredRun reviewed = new StoredRun(folder, record);
        reviewed.pinReviews(reviewNames);
        return reviewed;
    }

    Optional<RunResult> resultOf(int segment) {
        return blobs.find(RunFolder.segmentName(segment, RunFolder.RESULT), json -> {
            RunResult result = RunResult.from(json);
            String seal = RunFolder.segmentName(segment, RunFolder.SEAL);
            blobs.expect(Map.of(seal, Records.text(json, "seal")));
            blobs.verify(seal);
            return RunResult.REASON_PURGED.equals(result.stopped()) ? withReason(result, segment) : result;
        });
    }

    private RunResult withReason(RunResult result, int segment) {
        blobs.expect(Maps.filterKeys(blobs.readSeal(segment), RunFolder.stopName(segment)::equals));
        return blobs.stopReason(segment).map(result::stoppedBecause).orElse(result);
    }

    private RunRows rows(Supplier<ReviewedGrades> grades) {
        enforceLastSeal();
        blobs.currentPurges();
        return RunRows.of(folder, grades.get());
    }

    /** Makes later reads match the last seal, checks the run's record against it, and returns it. */
    private Map<String, String> enforceLastSeal(Segments segments) {

        Map<String, String> sealed =
                segments.lastWith(RunFolder.SEAL).map(blobs::readSeal).orElse(Map.of());
        blobs.expect(sealed);
        blobs.require(RunFolder.RECORD);
        pinReviews(sealed.keySet().stream()
                .filter(name -> name.startsWith(ReviewLog.FOLDER + "/"))
                .sorted()
                .toList());
        return sealed;
    }

    private void enforceLastSeal() {
        var unused = enforceLastSeal(new Segments(blobs));
    }

    private synchronized void pinReviews(List<String> reviewNames) {
        reviews = requireNonNullElse(reviews, reviewNames);
    }

    private synchronized List<String> reviews() {
        if (reviews == null) {
            enforceLastSeal();
        }
        return requireNonNull(reviews);
    }

    /** The result of every segment that has one, oldest first. */
    public List<RunResult> results() {
        return IntStream.range(0, new Segments(blobs).next())
                .mapToObj(this::resultOf)
                .flatMap(Optional::stream)
                .toList();
    }

    /** Empty unless the last segment that ran trials was quick. */
    public Optional<QuickSampling> quickSampling() {
        return contextOfLastTrials(QuickSampling.KEY).map(QuickSampling::from);
    }

    /** The baseline of its last segment, even if that is still going or died. */
    public Optional<BaselineRef> baseline() {
        Segments segments = new Segments(blobs);
        return segments.last()
                .flatMap(this::resultOf)
                .map(this::baselineOf)
                .orElseGet(() -> contextOfLastTrials(BaselineRef.KEY).map(BaselineRef::from));
    }

    private Optional<BaselineRef> baselineOf(RunResult result) {
        return Optional.ofNullable(result.baseline()).map(name -> new BaselineRef(name, result.baselineVersion()));
    }

    private Optional<Value> contextOfLastTrials(String key) {
        return new Segments(blobs)
                .lastOfTrials()
                .flatMap(segment -> blobs.find(
                        RunFolder.segmentName(segment, RunFolder.START),
                        json -> json.get("context").get(key)))
                .filter(Value::isObject);
    }

    /** True if the cache was on in any segment. Evidence says which replies came from it, but evidence can be purged. */
    public boolean usedCache() {
        enforceLastSeal();
        return blobs.list(RunFolder.SEGMENTS).stream()
                .filter(name -> name.endsWith(RunFolder.START))
                .anyMatch(name -> blobs.find(
                                name, json -> json.get("context").get(CACHE).isTrue())
                        .orElse(false));
    }
}
