package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Status;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.trial.FinishedTrial;
import io.trialgate.runtime.internal.trial.Observation;
import io.trialgate.runtime.internal.trial.PendingTrial;
import io.trialgate.runtime.internal.trial.TrialContext;
import io.trialgate.runtime.internal.trial.TrialGrader;
import io.trialgate.store.RowBuffer;
import io.trialgate.store.RunFolder;
import io.trialgate.store.StoredBatch;
import io.trialgate.support.grading.GradingContext;
import java.util.List;

/** What a scan does with the first row of each trial. Thread-safe. */
@FunctionalInterface
public interface InitialRowSink {
    /** For a scan that only checks the cases. */
    InitialRowSink DISCARDED = (batch, suite, rows, hasOpenTrials) -> {};

    /** Takes the rows of one batch. The buffer is used again afterwards. */
    void accept(int batch, LoadedSuite suite, RowBuffer rows, boolean hasOpenTrials);

    /** Takes the text that a batch's trials still need, and that must not be stored. */
    default void holdUnstored(int batch, RowBuffer text) {}

    /** The row that a trial with this evidence starts with. */
    default FinishedTrial rowOf(PendingTrial trial, TrialOrigin origin, LoadedEval eval, TrialContext context)
            throws InterruptedException {
        return TrialGrader.ungraded(trial, Observation.of(trial.evidence(), Status.NOT_RUN, List.of(), Effort.NONE));
    }

    /**
     * For a new run. A trial that has its evidence goes through the pipeline at once, on the scan's own thread, as far
     * as it can without calling a judge or a program.
     */
    static InitialRowSink storedIn(RunFolder folder) {
        return new InitialRowSink() {
            @Override
            public FinishedTrial rowOf(PendingTrial trial, TrialOrigin origin, LoadedEval eval, TrialContext context)
                    throws InterruptedException {
                boolean hasReply =
                        trial.evidence().response() != null || trial.evidence().unfinished() != null;
                return origin.gradesAtOnce(trial.suite())
                        ? (hasReply ? context : TrialContext.NONE)
                                .call(() -> TrialGrader.CALLING_NOTHING.grade(
                                        trial, origin.storedEvidence().observe(trial), new GradingContext() {
                                            @Override
                                            public void onThrown(String grader, Throwable thrown) {
                                                trial.logThrown(eval, "The grader " + grader, thrown);
                                            }
                                        }))
                        : InitialRowSink.super.rowOf(trial, origin, eval, context);
            }

            @Override
            public void accept(int batch, LoadedSuite suite, RowBuffer rows, boolean hasOpenTrials) {
                folder.putFirst(batch, rows, suite.keepsText());
                if (hasOpenTrials) {
                    textInMemory(folder).accept(batch, suite, rows, true);
                }
            }

            @Override
            public void holdUnstored(int batch, RowBuffer text) {
                StoredBatch.holdUnstored(folder, batch, text);
            }
        };
    }

    /** For a resume, which needs the text again that the run did not store. */
    static InitialRowSink textInMemory(RunFolder folder) {
        return new InitialRowSink() {
            @Override
            public void accept(int batch, LoadedSuite suite, RowBuffer rows, boolean hasOpenTrials) {
                if (!suite.keepsText()) {
                    folder.holdText(RunFolder.Part.first(batch), rows);
                }
            }

            @Override
            public void holdUnstored(int batch, RowBuffer text) {
                StoredBatch.holdUnstored(folder, batch, text);
            }
        };
    }
}
