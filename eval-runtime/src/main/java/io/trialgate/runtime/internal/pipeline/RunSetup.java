package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.Exposure;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.call.RetryingCaller;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.records.ExposureRecorder;
import io.trialgate.runtime.internal.records.RunContext;
import io.trialgate.runtime.internal.trial.EvidenceSource;
import io.trialgate.runtime.internal.trial.LiveEvidence;
import io.trialgate.runtime.internal.trial.StoredEvidence;
import io.trialgate.runtime.internal.trial.TargetInvoker;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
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
        return run.folder().beginSegment(clock.instant(), RunContext.ofSegment(eval.variables()));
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
                eval.redactor(),
                settings.cache() ? Optional.of(runStore.cache()) : Optional.empty());
    }

    public RetryingCaller newTargetCaller() {
        return new RetryingCaller(eval.target().policy(), settings.concurrency());
    }

    /** The target's own evidence, live or recorded. Call it once the cases' fixtures are known, so that a sandbox hides them too. */
    public EvidenceSource targetEvidence(List<SuitePlan> plans, ModelCalls models, RetryingCaller caller) {
        if (!eval.target().isLive()) {
            return new StoredEvidence(eval.loadedTools(), eval.target().pricing());
        }
        Set<Path> hidden = new HashSet<>(eval.answerFiles());
        runStore.folder().ifPresent(hidden::add);
        boolean holdout = plans.stream()
                .anyMatch(plan -> plan.kind() == SuiteKind.HOLDOUT && plan.extent() != SuitePlan.Extent.NOTHING);
        return new LiveEvidence(
                eval,
                TargetInvoker.of(eval, new HiddenFiles(hidden, holdout), models, caller),
                () -> settings.executor() instanceof ExecutorService service && service.isShutdown());
    }
}
