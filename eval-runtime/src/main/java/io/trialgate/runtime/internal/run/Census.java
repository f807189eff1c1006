package io.trialgate.runtime.internal.run;

import io.trialgate.domain.value.FingerprintSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What was found in a batch of a suite's cases, or in all of them. */
final class Census {
    final FingerprintSet cases = new FingerprintSet();
    final FingerprintSet ownGraders = new FingerprintSet();
    final FingerprintSet fixtures = new FingerprintSet();
    final FingerprintSet recorded = new FingerprintSet();
    final Set<String> tags = new HashSet<>();
    final List<Integer> storedBatches = new ArrayList<>();
    final BitSet trialCounts = new BitSet();
    long active;
    long criticalLeftOut;
    long plannedTrials;

    void add(Census other) {
        cases.addAll(other.cases);
        ownGraders.addAll(other.ownGraders);
        fixtures.addAll(other.fixtures);
        recorded.addAll(other.recorded);
        tags.addAll(other.tags);
        storedBatches.addAll(other.storedBatches);
        trialCounts.or(other.trialCounts);
        active += other.active;
        criticalLeftOut += other.criticalLeftOut;
        plannedTrials += other.plannedTrials;
    }
}
