package io.trialgate.runtime.internal.run;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Trial;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.load.Panel;

/**
 * A trial that is still unresolved.
 *
 * @param earlier its latest row
 * @param evidence what its earlier attempts left, or what was recorded for it
 */
record Work(
        LoadedSuite suite, int batch, CaseLabel label, Case testCase, Panel panel, Trial earlier, Evidence evidence) {
    /** A trial's new row. */
    record Done(Work work, Trial trial, Evidence evidence) {}
}
