package io.trialgate.runtime.internal.check;

import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.domain.value.Location;
import io.trialgate.runtime.internal.load.LoadedSuite;
import org.jspecify.annotations.Nullable;

/** What a finding is about: a case, a suite or the eval. */
record FindingSubject(
        @Nullable String suite,
        @Nullable String caseId,
        Location location,
        boolean withheld,
        AcceptedFindings accepted) {

    static final FindingSubject EVAL = new FindingSubject(null, null, Location.NONE, false, AcceptedFindings.NONE);

    static FindingSubject of(LoadedSuite suite) {
        return new FindingSubject(
                suite.name(), null, suite.location(), suite.kind() == SuiteKind.HOLDOUT, suite.accepted());
    }
}
