package io.trialgate.domain.results;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * How one variant did beside the others.
 *
 * @param run the id of its run
 * @param label what tells it from the others
 * @param figures of all suites together, on the cases that the variants share; on its own cases if they share none
 * @param criticalFailures how many trials, in the whole run
 * @param difference its pass rate less that of the best, paired by case, with an interval that allows for the number of
 *     comparisons; null for the best itself, if there is none, and for a run that stopped early
 * @param droppedAfter how many cases it ran, if it stopped early and is ruled out; otherwise null. The rates of any run that
 *     stopped early are of the cases that it drew at random, with intervals that allow for stopping
 */
public record Standing(
        String run,
        String label,
        Place place,
        Figures figures,
        long criticalFailures,
        @Nullable Estimate difference,
        @Nullable Long droppedAfter) {
    /** By place, with the leaders first, and then by pass rate. */
    public static final Comparator<Standing> BY_RANK = Comparator.comparing(Standing::place)
            .thenComparingDouble(each ->
                    -each.figures.metric("pass_rate").map(Estimate::value).orElse(0.0));

    /** Where a variant stands. */
    public enum Place {
        /** It is not shown to be worse than another, however the unresolved trials would have ended. */
        LEADER,
        /** Whether it leads depends on unresolved trials, its own or another's. */
        UNDECIDED,
        /** It is shown to be worse than another, however the unresolved trials would have ended. */
        BEHIND,
        /** It cannot be released whatever its pass rate, so it neither leads nor puts another behind. */
        CRITICAL_FAILURE,
        /** The variants share no case that was graded alike. */
        NOT_COMPARED;

        /** True unless the variant was ruled out, or could not be compared. */
        public boolean isAmongLeaders() {
            return this == LEADER || this == UNDECIDED;
        }
    }
}
