package io.trialgate.domain.results;

import io.trialgate.domain.CaseLabel;
import java.util.List;

/**
 * One case's results in each of the variants that are compared. It holds none of the case's text.
 *
 * @param variants in the order of {@link Leaderboard#standings}
 */
public record ComparedCase(String suite, CaseLabel label, List<Passes> variants) {
    public ComparedCase {
        variants = List.copyOf(variants);
    }

    /** True if one variant did worse than another, however their unresolved trials would have ended. */
    public boolean isDisagreement() {
        return Passes.disagree(variants);
    }
}
