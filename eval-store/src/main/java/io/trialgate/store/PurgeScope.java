package io.trialgate.store;

import io.trialgate.domain.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a purge takes from one run.
 *
 * @param caseId null for all the cases of these suites
 */
public record PurgeScope(List<String> suites, @Nullable String caseId) {
    boolean covers(String suite, String id) {
        return suites.contains(suite) && coversId(id);
    }

    boolean coversId(String id) {
        return caseId == null || caseId.equals(id);
    }

    Value.Builder describe(Value.Builder json) {
        return json.put("suites", Value.from(suites)).put("case", caseId);
    }

    static PurgeScope from(Value json) {
        return new PurgeScope(Records.texts(json.get("suites")), Records.optionalText(json, "case"));
    }
}
