package io.trialgate.domain.results;

import io.trialgate.domain.SuiteKind;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The results of one suite.
 *
 * @param criticalOnly whether a filter left out all but its critical cases
 * @param violations how many there are of each code
 * @param failing cases with a failing trial
 * @param unresolved cases with an unresolved trial
 * @param baseline null if the run had none
 */
public record SuiteResult(
        String name,
        SuiteKind kind,
        boolean criticalOnly,
        Figures figures,
        Map<String, Figures> byGrader,
        Map<String, Figures> byTag,
        Map<String, Long> violations,
        CaseIds failing,
        CaseIds unresolved,
        @Nullable Comparison baseline) {

    public SuiteResult {
        violations = Collections.unmodifiableMap(new TreeMap<>(violations));
        byGrader = Collections.unmodifiableMap(new TreeMap<>(byGrader));
        byTag = Collections.unmodifiableMap(new TreeMap<>(byTag));
    }
}
