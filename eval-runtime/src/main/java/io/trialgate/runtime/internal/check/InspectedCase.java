package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteGovernance;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.internal.invariant.Canaries;
import io.trialgate.domain.value.Location;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.store.KnownCases;

/** A case under inspection, with its suite and all its graders. */
record InspectedCase(
        LoadedSuite suite,
        Case testCase,
        Location location,
        CaseGraders caseGraders,
        Canaries canaries,
        KnownCases known) {
    /** True if the case's text may not be shown. */
    boolean isWithheld() {
        return suite.kind() == SuiteKind.HOLDOUT
                || SuiteGovernance.restricts(suite.about(), testCase)
                || canaries.occurIn(testCase)
                || known.withholds(testCase);
    }

    /** What a finding needs to know of the case. It is small enough to keep for every case. */
    FindingSubject subject() {
        return new FindingSubject(
                suite.name(),
                testCase.id(),
                location,
                isWithheld(),
                suite.accepted().and(testCase.governance().accepted()));
    }
}
