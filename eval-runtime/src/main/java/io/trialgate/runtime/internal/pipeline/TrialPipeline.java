package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.records.BaselineOutputs;
import io.trialgate.runtime.internal.trial.EvidenceSource;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.JudgeSession;
import io.trialgate.runtime.internal.trial.Observation;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.runtime.internal.trial.TrialGrader;
import io.trialgate.runtime.internal.trial.TrialMonitor;
import java.util.Optional;
import java.util.function.Consumer;

/** Takes one trial from its evidence to its new row. Threads in this process and on workers all use it. Thread-safe. */
public record TrialPipeline(EvidenceSource source, ModelCalls models, BaselineOutputs baseline) {
    /** Returns empty if the trial's attempt was abandoned meanwhile, and so is recorded by whoever abandoned it. */
    Optional<FinishedTrial> run(PendingTrial trial, TrialMonitor monitor) throws InterruptedException {
        Optional<Observation> found = source.observe(trial, monitor);
        if (found.isEmpty()) {
            return Optional.empty();
        }
        JudgeSession judges = judgesFor(trial, found.get(), monitor);
        try (Observation observed = found.get()) {
            // A response that the target gave just now is paid for, so it is stored even if grading is interrupted.
            return Optional.of(judges.finish(
                    source.callsTarget(trial.evidence())
                            ? TrialGrader.ALL.gradeUntilInterrupted(
                                    trial, observed, judges, () -> monitor.stopRun(RunControl.INTERRUPTED))
                            : TrialGrader.ALL.grade(trial, observed, judges)));
        }
    }

    private JudgeSession judgesFor(PendingTrial trial, Observation observed, TrialMonitor monitor) {
        ModelCalls.CallContext context = trial.callContext();
        Consumer<Failure> stopIfFatal = failure -> {
            if (failure.kind() == Failure.Kind.FATAL) {
                monitor.stopRun("the judge: " + context.displayMessage(failure.getMessage()));
            }
        };
        return new JudgeSession(models, context, stopIfFatal) {
            @Override
            public void onThrown(String grader, Throwable thrown) {
                monitor.thrown(trial, "The grader " + grader, thrown);
            }

            @Override
            public void onStuck(Trial givenUp) {
                monitor.giveUp(finish(TrialGrader.finished(trial, observed, givenUp)));
            }

            @Override
            public Value baselineOutput() throws Failure {
                return baseline.of(trial.suite().name(), trial.label(), trial.number());
            }
        };
    }
}
