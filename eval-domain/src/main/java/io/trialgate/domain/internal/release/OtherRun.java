package io.trialgate.domain.internal.release;

import io.trialgate.domain.gate.Decision;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Another run of the same build, as it stands beside the run that is to be promoted.
 *
 * @param isEarly true if it is a quick run that left cases out
 * @param decision null if the run is damaged or gone, when it may have been anything
 * @param overturned true if it once failed, and was then decided otherwise
 * @param hasPrunedFailures true if it did not pass, and its failing trials were pruned, so that no pool can weigh them
 * @param dismissed true if someone has recorded that its eval was at fault
 * @param revisions the models that answered in it; none for a regrade, which asks no target
 */
public record OtherRun(
        String id,
        boolean isTry,
        boolean isEarly,
        @Nullable Decision decision,
        long criticalFailures,
        boolean overturned,
        boolean hasPrunedFailures,
        List<Part> differences,
        Order order,
        boolean dismissed,
        List<String> revisions) {
    /** When it was made, beside the candidate. */
    public enum Order {
        EARLIER,
        LATER,
        LATER_REGRADE
    }

    /** What can differ between two runs of one build: a part of the manifest, or the baseline. */
    public enum Part {
        DATASET("other cases"),
        EVALUATOR("other graders"),
        GATE("other rules"),
        HARNESS("other limits"),
        EVAL("another eval name"),
        BASELINE("another baseline");

        private final String phrase;

        Part(String phrase) {
            this.phrase = phrase;
        }

        /** Such as "other cases". */
        public String phrase() {
            return phrase;
        }
    }

    public OtherRun {
        differences = List.copyOf(differences);
        revisions = List.copyOf(revisions);
    }

    /** True if its trials may have failed through its eval, where the candidate's would not. */
    public boolean hasOtherTrials() {
        return differences.contains(Part.DATASET)
                || differences.contains(Part.EVALUATOR)
                || differences.contains(Part.HARNESS);
    }

    /** True if its decision may have been its eval's fault. A run of the candidate's own test had bad luck at best. */
    public boolean hasOtherTest() {
        return hasOtherTrials() || differences.contains(Part.GATE);
    }

    /** False if it was dismissed, and the dismissal applies to its decision. */
    public boolean decisionCounts() {
        return !(dismissed && hasOtherTest());
    }

    /** False if it was dismissed, and the dismissal applies to its trials. A wrong rule makes no trial fail. */
    public boolean trialsCount() {
        return !(dismissed && hasOtherTrials());
    }

    /** True if its trials join the candidate's, for each case that has the same content and graders in both. Those of a try never do, as a person chose its cases. */
    public boolean isPooled() {
        return !isTry && trialsCount() && decision != null;
    }
}
