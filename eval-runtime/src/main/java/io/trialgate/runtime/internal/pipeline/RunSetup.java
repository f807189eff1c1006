package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.Exposure;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.Target;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.call.RetryingCaller;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedTarget;
import io.trialgate.runtime.internal.load.TargetBuild;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.records.ExposureRecorder;
import io.trialgate.runtime.internal.records.RunContext;
import io.trialgate.runtime.internal.trial.EvidenceSource;
import io.trialgate.runtime.internal.trial.LiveEvidence;
import io.trialgate.runtime.internal.trial.StoredEvidence;
import io.trialgate.runtime.internal.trial.TargetInvoker;
import io.trialgate.store.BaselineRef;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.QuickSampling;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import io.trialgate.support.io.RealPaths;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;

/** An eval, with where and how it is to be run. */
public record RunSetup(RunStore runStore, Clock clock, LoadedEval eval, RunSettings settings) {
    public RunSetup withBaseline(BaselineSource baseline) {
        return new RunSetup(runStore, clock, eval, settings.withBaseline(baseline));
    }

    /** Claims the run's next segment, and returns its number. */
    public int beginSegment(StoredRun run) {
        runStore.builds().reopen(run.record());
        Optional<QuickSampling> draw = settings.quickSeed().stream()
                .mapToObj(seed -> settings.group().earlyStopping().beginDraw(this, run, seed))
                .findFirst();
        return run.folder()
                .beginSegment(
                        clock.instant(),
                        RunContext.ofSegment(eval.variables()).toBuilder()
                                .put(StoredRun.CACHE, settings.cache() ? Value.TRUE : Value.MISSING)
                                .put(
                                        BaselineRef.KEY,
                                        settings.baseline()
                                                .ref()
                                                .map(BaselineRef::toValue)
                                                .orElse(Value.MISSING))
                                .put(
                                        QuickSampling.KEY,
                                        draw.map(QuickSampling::toValue).orElse(Value.MISSING))
                                .build());
    }

    public ExposureRecorder exposureRecorder(Exposure.Kind kind) {
        return new ExposureRecorder(clock, kind, null, RunContext.ofSegment(eval.variables()));
    }

    /** Warns if a segment's trials were not all of one build. */
    public void warnIfTargetChanged(StoredRun run, ModelRevisions revisions) {
        run.targetChange()
                .ifPresent(change ->
                        settings.listener().warned("the target changed, so this run cannot be promoted: " + change));
        if (revisions.target().size() > 1) {
            settings.listener().warned("more than one model answered: " + String.join(", ", revisions.target()));
        }
    }

    public ModelCalls newModelCalls() {
        return new ModelCalls(
                settings.concurrency(),
                settings.group().pacing(),
                eval.redactor(),
                settings.cache() ? Optional.of(runStore.cache()) : Optional.empty());
    }

    public RetryingCaller newTargetCaller() {
        LoadedTarget target = eval.target();
        return new RetryingCaller(
                target.policy(),
                settings.concurrency(),
                settings.group().pacing().of(target.description(), target.policy()));
    }

    /** The target's own evidence, live or recorded. Call it once the cases' fixtures are known, so that a sandbox hides them too. */
    public EvidenceSource targetEvidence(List<SuitePlan> plans, ModelCalls models, RetryingCaller caller) {
        // Graders that are programs are kept from the store too.
        runStore.folder().ifPresent(eval.answerFiles()::add);
        if (!eval.target().isLive()) {
            return new StoredEvidence(eval.loadedTools(), eval.target().pricing());
        }
        return new LiveEvidence(
                eval,
                TargetInvoker.of(eval, hiddenFiles(plans), models, caller),
                models,
                () -> settings.executor() instanceof ExecutorService service && service.isShutdown());
    }

    /** What the target says of being run on this machine, such as that the cases cannot be hidden from it. */
    public List<String> targetNotes(List<SuitePlan> plans) {
        Target callable = eval.target().callable();
        return callable == null ? List.of() : callable.notes(hiddenFiles(plans));
    }

    /** Adds {@link #targetNotes} to a run that began on another machine, or while this one was otherwise. Returns the new ones. */
    public List<String> addTargetNotes(StoredRun run) {
        List<String> added = targetNotes(run.record().plans()).stream()
                .filter(note ->
                        run.record().regradeSource() == null && !run.notes().contains(note))
                .toList();
        if (!added.isEmpty()) {
            run.folder().addNotes(added);
        }
        return added;
    }

    private HiddenFiles hiddenFiles(List<SuitePlan> plans) {
        boolean holdout = plans.stream()
                .anyMatch(plan -> plan.kind() == SuiteKind.HOLDOUT && plan.extent() != SuitePlan.Extent.NOTHING);
        Set<Path> hidden = new HashSet<>(eval.answerFiles());
        runStore.folder().ifPresent(hidden::add);
        TargetBuild build = eval.build();
        if (build != null && !holdout) {
            Set<Path> shared = build.sharedWithGraders();
            hidden.removeIf(path -> shared.contains(RealPaths.of(path)));
        }
        return new HiddenFiles(hidden, holdout);
    }
}
