package io.trialgate.store;

import io.trialgate.domain.Case;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.ports.Store;
import java.util.Set;

/** The cases that a store knows by their content: those that were purged, and those of holdouts. It is read once. */
public final class KnownCases {
    private static final String PURGED = "known/purged";
    private static final String HELD_OUT = "known/holdout";
    private static final String RELEASED = "known/released";

    private final Store store;
    private final CaseKeys purged;
    private final CaseKeys heldOut;
    private final CaseKeys released;
    private final Set<Long> earlierHoldouts;

    public KnownCases(RunStore runStore) {
        this(runStore.store());
    }

    KnownCases(Store store) {
        this.store = store;
        this.purged = CaseKeys.load(store, PURGED);
        this.heldOut = CaseKeys.load(store, HELD_OUT);
        this.released = CaseKeys.load(store, RELEASED);
        this.earlierHoldouts = new ExposureLog(store).inputsOfFormatOne();
    }

    public boolean hasPurged() {
        return !purged.isEmpty();
    }

    /** True if this case, or one that it is a copy of, was purged from every run. */
    public boolean isPurged(Case testCase, Fingerprint content) {
        return purged.contains(testCase.id(), content) || purged.contains(testCase);
    }

    /** True if a run has had this case in a holdout. */
    public boolean wasHeldOut(Case testCase) {
        return heldOut.contains(testCase)
                || (!earlierHoldouts.isEmpty()
                        && !CaseKeys.lacksInput(testCase)
                        && earlierHoldouts.contains(HoldoutSketch.hashOf(testCase)));
    }

    /** True if the case was taken out of a holdout on the record. */
    public boolean isReleased(Case testCase) {
        return released.contains(testCase);
    }

    /** True if the case's text may not be shown, whichever suite it is in. */
    public boolean withholds(Case testCase) {
        return purged.contains(testCase) || (wasHeldOut(testCase) && !isReleased(testCase));
    }

    public void addHoldout(CaseKeys cases) {
        cases.save(store, HELD_OUT, heldOut);
    }

    void addPurged(CaseKeys cases) {
        cases.save(store, PURGED, purged);
    }

    void addReleased(CaseKeys cases) {
        cases.save(store, RELEASED, released);
    }
}
