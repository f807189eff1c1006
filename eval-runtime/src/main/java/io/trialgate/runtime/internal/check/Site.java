package io.trialgate.runtime.internal.check;

import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.health.Acceptances;
import io.trialgate.domain.value.Location;
import io.trialgate.runtime.internal.load.LoadedSuite;
import org.jspecify.annotations.Nullable;

/** What a finding is about: a case, a suite or the eval. */
record Site(
        @Nullable String suite, @Nullable String caseId, Location location, boolean withheld, Acceptances accepted) {

    static final Site EVAL = new Site(null, null, Location.NONE, false, Acceptances.NONE);

    static Site of(LoadedSuite suite) {
        return new Site(suite.name(), null, suite.location(), suite.kind() == SuiteKind.HOLDOUT, suite.accepted());
    }
}
