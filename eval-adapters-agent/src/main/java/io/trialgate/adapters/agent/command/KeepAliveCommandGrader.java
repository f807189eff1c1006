package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.KeepAliveGrader;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A grading program that stays up in the eval's folder. It reads one trial a line, and answers each with its verdict. */
final class KeepAliveCommandGrader extends GradingProgram implements KeepAliveGrader {
    private @Nullable ProcessPool pool;

    KeepAliveCommandGrader(Options options) {
        super(options);
    }

    /** All that a process needs to know of a grade that it is leased for. */
    private record Grading(Duration timeLeft, Optional<Path> workdir) implements Attempt {}

    @Override
    public Grade grade(TrialView trial) throws Failure, InterruptedException {
        Value view = view(trial);
        Grading grading = new Grading(timeout, trial.workdir().map(Path::toAbsolutePath));
        try (ProcessPool.Lease lease = pool().lease(grading)) {
            return verdictIn(lease.use(process -> {
                Value task = view.toBuilder()
                        .put("attachments", process.files().add(trial.attachments()))
                        .put("workdir", grading.workdir.map(Path::toString).orElse(null))
                        .build();
                // Any line with the task's id is its answer, so that a misspelt verdict is an error at once.
                return process.ask(new PendingTask(task, answer -> true, timeout), grading);
            }));
        }
    }

    /** There is no exit code, so only a stated verdict passes. */
    private Grade verdictIn(String line) throws Failure {
        Optional<Failure> failure = PendingTask.failureIn(ReplyMapping.parse(line));
        if (failure.isPresent()) {
            throw Failure.grader(failure.get().getMessage());
        }
        return new CommandVerdict(new ProgramResult(0, line, ""))
                .grade(min)
                .orElseThrow(() ->
                        Failure.grader("the program gave no clear verdict: its answer has no 'pass' and no 'score'"));
    }

    private synchronized ProcessPool pool() {
        if (pool == null) {
            pool = new ProcessPool(command, program.folder(), launcher.get());
        }
        return pool;
    }

    @Override
    public synchronized void endRun() {
        if (pool != null) {
            pool.end();
            pool = null;
        }
    }
}
