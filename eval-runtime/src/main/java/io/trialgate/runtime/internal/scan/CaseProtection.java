package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteGovernance;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.store.CaseKeys;
import io.trialgate.store.KnownCases;
import io.trialgate.store.RunStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which cases of a run are expired, were purged before, or belong to a holdout although their suite is none. */
public final class CaseProtection {
    private final @Nullable KnownCases known;
    private final Instant started;
    private final Instant now;

    /** The cases of the eval's own holdouts, which are scanned before its other suites. */
    private final CaseKeys ownHoldouts = new CaseKeys();

    private final List<String> notes = new ArrayList<>();

    private CaseProtection(@Nullable KnownCases known, Instant started, Instant now) {
        this.known = known;
        this.started = started;
        this.now = now;
    }

    /** For a run that started at one time, and is scanned at the same or, if it is resumed, a later one. */
    public static CaseProtection of(RunStore runStore, Instant started, Instant now) {
        return new CaseProtection(new KnownCases(runStore), started, now);
    }

    /** For a scan that runs and stores nothing. */
    static CaseProtection none() {
        return new CaseProtection(null, Instant.EPOCH, Instant.EPOCH);
    }

    boolean isExpired(LoadedSuite suite) {
        return known != null && SuiteGovernance.hasExpired(suite.about(), started);
    }

    /** True if the run stored the suite's cases while it could, and may no longer send them. */
    private boolean expiredSinceStart(LoadedSuite suite) {
        return known != null && !isExpired(suite) && SuiteGovernance.hasExpired(suite.about(), now);
    }

    boolean knowsPurged() {
        return known != null && known.hasPurged();
    }

    boolean isPurged(Case testCase, Fingerprint content) {
        return known != null && known.isPurged(testCase, content);
    }

    /** True if a case of a suite that is no holdout belongs to one, and the run does not release it. */
    boolean isHeldOut(LoadedSuite suite, Case testCase, TrialOrigin origin) {
        if (known == null || suite.kind() == SuiteKind.HOLDOUT || known.isReleased(testCase)) {
            return false;
        }
        return ownHoldouts.contains(testCase) || (known.wasHeldOut(testCase) && !origin.release(suite, testCase));
    }

    /** Only the scan's own thread calls it. A holdout's batches look nothing up, so they may be under way. */
    void addHoldout(CaseKeys cases) {
        if (known != null && !cases.isEmpty()) {
            ownHoldouts.addAll(cases);
        }
    }

    /** Stores the eval's holdouts, so that later runs know their cases under any name. */
    void rememberHoldouts() {
        if (known != null && !ownHoldouts.isEmpty()) {
            known.addHoldout(ownHoldouts);
        }
    }

    /** Tells the user of a suite's protected cases, and refuses what cannot be run. */
    void report(LoadedSuite suite, ScanCounts found, RunSettings settings, Problems problems) {

        String name = "suite '" + suite.name() + "'";
        if (found.plannedTrials > 0 && isExpired(suite)) {
            notes.add(name + " expired after "
                    + SuiteGovernance.retainUntil(suite.about()).orElseThrow() + ", so its "
                    + Words.count(found.plannedTrials, "trial")
                    + " did not run; replace its cases or set a new retain_until, and run 'trialgate purge --expired'");
        } else if (found.plannedTrials > 0 && expiredSinceStart(suite)) {
            problems.add(
                    suite.location(),
                    name
                            + " has passed its retain_until since this run began, so its cases may not be sent; start a new run");
        }
        if (found.heldOut > 0) {
            problems.warn(
                    suite.location(),
                    name + " has " + Words.count(found.heldOut, "case")
                            + " of a holdout, so their text is withheld and the run counts as an exposure;"
                            + " remove them, or release them with 'trialgate cases move --holdout' or, once no holdout has them, 'trialgate regrade --holdout'");
        }
        if (found.openAndPurged > 0 && !settings.scheduler().isLocal()) {
            problems.add(
                    suite.location(),
                    name + " has " + Words.count(found.purged, "purged case")
                            + ", whose text is not stored and so cannot reach a worker; retire or remove them, or leave out --executor");
        } else if (found.purged > 0) {
            problems.warn(
                    suite.location(),
                    name + " still has " + Words.count(found.purged, "purged case")
                            + ", whose text is not stored again");
        }
    }

    /** What the run's record should say of the suites that have expired. */
    List<String> notes() {
        return List.copyOf(notes);
    }
}
