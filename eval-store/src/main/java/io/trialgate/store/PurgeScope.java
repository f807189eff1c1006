package io.trialgate.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a purge takes from one run.
 *
 * @param caseId null for all the cases of these suites
 */
record PurgeScope(List<String> suites, @Nullable String caseId) {
    boolean covers(String suite, String id) {
        return suites.contains(suite) && coversId(id);
    }

    boolean coversId(String id) {
        return caseId == null || caseId.equals(id);
    }
}
