package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.Case;
import io.trialgate.domain.internal.release.CaseName;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;

/**
 * The cases that a try asks for. A case must meet every condition, and an empty set is no condition.
 *
 * @param ids each a case's id, or {@code suite/id}
 * @param failed the cases that failed in an earlier run, if only those are wanted
 * @param most how many of the matching cases are taken
 * @param seed says which those are
 */
public record CaseChoice(
        Set<String> suites, Set<String> ids, Set<String> tags, Optional<Set<CaseName>> failed, int most, long seed) {

    boolean wantsSuite(String suite) {
        return suites.isEmpty() || suites.contains(suite);
    }

    boolean wants(CaseName name, Case testCase) {
        return wantsSuite(name.suite())
                && (ids.isEmpty() || names(name))
                && (tags.isEmpty() || !Collections.disjoint(tags, testCase.tags()))
                && (failed.isEmpty() || failed.get().contains(name));
    }

    /** True if this case was asked for by its id. */
    boolean names(CaseName name) {
        return !ids.isEmpty() && (ids.contains(name.id()) || ids.contains(name.toString()));
    }
}
