package io.trialgate.runtime.internal.check;

import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.value.Location;
import io.trialgate.runtime.internal.load.LoadedSuite;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a finding is about: a case, a suite or the eval. */
record Site(
        @Nullable String suite,
        @Nullable String caseId,
        Location location,
        boolean withheld,
        Map<Check, String> accepted) {

    static final Site EVAL = new Site(null, null, Location.NONE, false, Map.of());

    static Site of(LoadedSuite suite) {
        return new Site(suite.name(), null, suite.location(), suite.kind() == SuiteKind.HOLDOUT, Map.of());
    }
}
