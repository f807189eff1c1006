package io.trialgate.runtime.internal.run;

import io.trialgate.domain.Exposure;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Problems;
import io.trialgate.ports.TargetParts;
import io.trialgate.runtime.internal.load.BuildSnapshot;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.TargetBuild;
import io.trialgate.runtime.internal.pipeline.ReportedIdentity;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.pipeline.RunSetup;
import io.trialgate.runtime.internal.pipeline.TrialScheduler;
import io.trialgate.runtime.internal.scan.EvalTrials;
import io.trialgate.store.HoldoutSketch;
import io.trialgate.store.RunRecord;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run of the eval's own target, live or recorded. */
class TargetRun extends EvalTrials implements RunKind {
    private final LoadedEval eval;
    private final @Nullable Manifest resumed;
    private @Nullable TargetParts parts;

    TargetRun(LoadedEval eval) {
        this(eval, null);
    }

    /** @param resumed the manifest of the run that is resumed, if any */
    TargetRun(LoadedEval eval, @Nullable Manifest resumed) {
        super(eval, () -> ReportedIdentity.ask(eval));
        this.eval = eval;
        this.resumed = resumed;
    }

    @Override
    public Value describeTarget(Value recorded) {
        Value now = super.describeTarget(recorded);
        return resumed == null ? now : BuildSnapshot.asIn(resumed.target(), now);
    }

    @Override
    public void check(RunSettings settings, Problems problems) {
        settings.scheduler().check(eval, problems);
        settings.check(eval, eval.target().model() != null, problems);
        if (settings.maxCost() != null
                && eval.user() != null
                && eval.user().model().pricing().price() == null) {
            problems.add(
                    Location.NONE,
                    "a cost limit needs the simulated user's price; give it 'price: {input: …, output: …}', for a million tokens");
        }
    }

    @Override
    public boolean isRecognisable() {
        return eval.target().recognisable() || parts().holdsCode();
    }

    @Override
    public List<String> notes(RunSetup setup, List<SuitePlan> plans) {
        if (eval.target().callable() == null) {
            return List.of();
        }
        // Workers say for themselves how they run the target.
        List<String> here = setup.settings().scheduler().isLocal() ? setup.targetNotes(plans) : List.of();
        return Stream.concat(parts().notes().stream(), here.stream()).toList();
    }

    private TargetParts parts() {
        if (parts == null) {
            TargetBuild build = eval.build();
            parts = build == null ? TargetParts.NONE : build.parts();
        }
        return parts;
    }

    @Override
    public TrialScheduler.Segment prepare(RunSetup setup, List<SuitePlan> plans) {
        return setup.settings().scheduler().prepare(setup, plans);
    }

    @Override
    public RunRecord recordExposures(RunSetup setup, RunRecord record, Map<String, HoldoutSketch> holdouts) {
        return setup.exposureRecorder(Exposure.Kind.RUN).begin(setup.runStore().exposures(), record, holdouts);
    }
}
