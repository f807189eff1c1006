package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.Case;
import io.trialgate.domain.Manifest;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.trial.PendingTrial;
import java.util.List;

/** Stored evidence that a survey takes in place of the target's, as in a regrade. Thread-safe. */
public interface StandIn {
    /** The manifest under which the evidence was gathered. */
    Manifest manifest();

    /** The first row of each of a case's trials. */
    List<PendingTrial.Row> trials(LoadedSuite suite, Case testCase, CaseGraders caseGraders)
            throws InterruptedException;
}
