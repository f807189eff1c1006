package io.trialgate.runtime.internal.edit;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which case to add, move or retire, and why.
 *
 * @param suite the suite that has the case; null for whichever does
 * @param trial the trial to add; 0 for the first that failed
 * @param expected the added case's answer key; missing to keep the one that it has
 * @param holdout true if the case may be taken out of a holdout
 */
public record EditRequest(
        String id,
        String reason,
        @Nullable String suite,
        @Nullable String newId,
        Value expected,
        int trial,
        boolean critical,
        boolean holdout) {
    void refuseOptionsOfAdd() {
        if (trial > 0 || newId != null || !expected.isMissing() || critical) {
            throw new InvalidInputException(
                    "a trial, a new id, an answer key and 'critical' are only for a case that is added");
        }
    }

    /** Returns the only suite in the list of those that have the case, and refuses none or several. */
    String chooseAmong(List<String> suites, String where) {
        if (suites.isEmpty()) {
            throw new InvalidInputException(
                    where + " has no case " + Words.quote(id) + (suite == null ? "" : " in suite '" + suite + "'"));
        } else if (suites.size() > 1) {
            throw new InvalidInputException("the suites " + String.join(", ", suites) + " each have a case "
                    + Words.quote(id) + "; choose one with --from");
        }
        return suites.get(0);
    }
}
