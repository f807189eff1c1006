package io.trialgate.domain.release;

import io.trialgate.domain.gate.Decision;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Another run of the same build, as it stands beside the run that is to be promoted.
 *
 * @param decision null if the run is damaged or gone, when it may have been anything
 * @param overturned true if it once failed, and was then decided otherwise, by other labels or another baseline
 * @param differences the parts of its manifest that are not the candidate's, and {@code baseline} if that differs
 * @param dismissed true if someone has recorded that its eval was at fault
 * @param revisions the models that answered in it; none for a regrade, which asks no target
 */
public record OtherRun(
        String id,
        @Nullable Decision decision,
        long criticalFailures,
        boolean overturned,
        List<String> differences,
        Order order,
        boolean dismissed,
        List<String> revisions) {
    public static final String BASELINE = "baseline";

    /** A run that differs in nothing else was put to the same test, so its eval cannot be at fault unless the candidate's is. */
    private static final Set<String> NOT_THE_TEST = Set.of("eval", BASELINE);

    /** When it was made, beside the candidate. */
    public enum Order {
        EARLIER,
        LATER,
        LATER_REGRADE
    }

    public OtherRun {
        differences = List.copyOf(differences);
        revisions = List.copyOf(revisions);
    }

    /** True if a dismissal of it applies, or would. */
    public boolean isDismissible() {
        return !NOT_THE_TEST.containsAll(differences);
    }

    /** False if it was dismissed. */
    public boolean counts() {
        return !(dismissed && isDismissible());
    }

    /** True if its trials are of the candidate's cases and graders, and so are pooled with the candidate's. */
    public boolean isPooled() {
        return counts() && decision != null && !differences.contains("dataset") && !differences.contains("evaluator");
    }
}
