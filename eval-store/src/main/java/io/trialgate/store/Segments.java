package io.trialgate.store;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A snapshot of a run's segments. A gate segment, which only decides again, does not count if it died, or if it decided
 * on an unfinished run that has ended since.
 */
final class Segments {
    private final SealedBlobs blobs;
    private final NavigableSet<String> names;

    Segments(SealedBlobs blobs) {
        this.blobs = blobs;
        this.names = blobs.list(RunFolder.SEGMENTS);
    }

    /** The first unused segment number. Segment 0 is the scan's. */
    int next() {
        return newestFirst().findFirst().orElse(0) + 1;
    }

    Optional<Integer> last() {
        return newestFirst().filter(this::counts).findFirst();
    }

    /** The last segment that counts and has a blob with this suffix. */
    Optional<Integer> lastWith(String suffix) {
        return newestFirst().filter(each -> has(each, suffix) && counts(each)).findFirst();
    }

    /** True if the last segment that ran trials has a result. */
    boolean hasEnded() {
        return hasEndedBefore(next());
    }

    /** The segments that began and were never sealed, each with the first later one that ran trials and was. */
    Map<Integer, Integer> takenOver() {
        Map<Integer, Integer> successors = new HashMap<>();
        int next = next();
        for (int segment = 1; segment < next; segment++) {
            for (int later = segment + 1; later < next && !has(segment, RunFolder.SEAL); later++) {
                if (has(later, RunFolder.SEAL) && !startSays(later, RunFolder.GATE)) {
                    successors.put(segment, later);
                    break;
                }
            }
        }
        return successors;
    }

    private boolean counts(int segment) {
        boolean early = startSays(segment, RunFolder.EARLY);
        if (early && has(segment, RunFolder.SEAL)) {
            // Check the start against its seal here, or an edit of "early" could hide this segment's decision.
            SealedBlobs own = blobs.unsealed();
            own.expect(own.readSeal(segment));
            own.require(RunFolder.segmentName(segment, RunFolder.START));
        }
        return !startSays(segment, RunFolder.GATE)
                || (has(segment, RunFolder.RESULT) && !(early && hasEndedBefore(segment)));
    }

    /** The last segment that ran trials. */
    Optional<Integer> lastOfTrials() {
        return lastOfTrialsBefore(next());
    }

    private Optional<Integer> lastOfTrialsBefore(int segment) {
        return newestFirst()
                .filter(each -> each < segment && !startSays(each, RunFolder.GATE))
                .findFirst();
    }

    private boolean hasEndedBefore(int segment) {
        return lastOfTrialsBefore(segment)
                .filter(each -> has(each, RunFolder.RESULT))
                .isPresent();
    }

    private boolean startSays(int segment, String flag) {
        return has(segment, RunFolder.START)
                && blobs.find(
                                RunFolder.segmentName(segment, RunFolder.START),
                                json -> json.get(flag).isTrue())
                        .orElse(false);
    }

    boolean has(int segment, String suffix) {
        return names.contains(RunFolder.segmentName(segment, suffix));
    }

    private Stream<Integer> newestFirst() {
        return names.stream()
                .map(name -> name.substring(RunFolder.SEGMENTS.length() + 1))
                .filter(name -> name.matches("\\d{4,9}\\..*"))
                .map(name -> Integer.valueOf(name.substring(0, name.indexOf('.'))))
                .distinct()
                .sorted(Comparator.reverseOrder());
    }
}
