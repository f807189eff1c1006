package io.trialgate.runtime.internal.run;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.RunDetails;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.pipeline.RunSetup;
import io.trialgate.runtime.internal.pipeline.TrialScheduler;
import io.trialgate.runtime.internal.records.DetailsRecorder;
import io.trialgate.runtime.internal.scan.CaseScan;
import io.trialgate.runtime.internal.scan.TrialOrigin;
import io.trialgate.store.HoldoutSketch;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RegradeSource;
import io.trialgate.store.RunRecord;
import io.trialgate.store.StoredRun;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What differs between a run of the target, a try and a regrade. {@link Runner} chooses one, and then treats them alike. */
interface RunKind extends TrialOrigin {
    /** Reports what keeps the eval from being run with these settings. */
    void check(RunSettings settings, Problems problems);

    /** The plans that the run can follow, of those that were chosen. */
    default List<SuitePlan> narrow(List<SuitePlan> chosen, Problems problems) {
        return chosen;
    }

    /** True if the manifest would change with the target's code. */
    boolean isRecognisable();

    /** What the run's record should say, and its user be warned of, about how the target is called. */
    default List<String> notes(RunSetup setup, List<SuitePlan> plans) {
        return List.of();
    }

    /** The new run's label, settings, model, branch and commit. */
    default RunDetails details(DetailsRecorder recorder, Manifest manifest) {
        return recorder.ofRun(manifest);
    }

    /** Null unless it is a regrade. */
    default @Nullable RegradeSource regradeSource() {
        return null;
    }

    /** As {@link TrialScheduler#prepare}. */
    TrialScheduler.Segment prepare(RunSetup setup, List<SuitePlan> plans);

    /** Records the holdouts that the new run exposes, and returns its record with their counts. */
    RunRecord recordExposures(RunSetup setup, RunRecord record, Map<String, HoldoutSketch> holdouts);

    /** Is called once the new run is stored, and returns the models that gave the evidence which it starts with. */
    default ModelRevisions started(StoredRun run, CaseScan.Result scan, RunListener listener) {
        return ModelRevisions.NONE;
    }
}
