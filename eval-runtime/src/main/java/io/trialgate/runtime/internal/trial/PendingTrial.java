package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.internal.call.ExceptionLog;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;

/**
 * A trial that is still to be run or graded.
 *
 * @param batch the number of the batch of rows that holds its case
 * @param earlier its latest row
 * @param evidence what its earlier attempts left, or what was recorded for it
 * @param earlierGrades the grades that this evidence has had
 */
public record PendingTrial(
        LoadedSuite suite,
        int batch,
        CaseLabel label,
        Case testCase,
        CaseGraders graders,
        Trial earlier,
        Evidence evidence,
        EarlierGrades earlierGrades) {
    public int number() {
        return earlier.number();
    }

    /** The same trial, after a later row of its own. */
    public PendingTrial after(Trial row, Evidence left) {
        return new PendingTrial(suite, batch, label, testCase, graders, row, left, EarlierGrades.in(row));
    }

    /** The same trial, after attempts that vanished with their workers. They count as retries. */
    public PendingTrial withLostAttempts(int attempts) {
        Effort was = earlier.effort();
        Effort effort = was.isNone() && evidence.response() != null
                ? was
                : new Effort(
                        was.latencyMillis(),
                        was.firstTokenMillis(),
                        was.retries() + attempts,
                        was.timedOut(),
                        was.target(),
                        was.tools(),
                        was.user(),
                        was.endUnknown(),
                        was.usedTools());
        return after(
                new Trial(number(), earlier.status(), earlier.grades(), earlier.violations(), effort),
                evidence.withFault(Words.count(attempts, "attempt") + " ended with the loss of a worker"));
    }

    /** The context of this trial's model calls. Replies are not cached for a critical case, or where its text may not be stored. */
    public ModelCalls.CallContext callContext() {
        return new ModelCalls.CallContext(
                suite.name(),
                label.id(),
                number(),
                !label.critical() && suite.keepsText() && label.keepsText(),
                earlier.status() != Status.NOT_RUN,
                disclosure() != TrialRecord.Disclosure.SHOWN,
                graders::findSecretIn);
    }

    /** Logs what was thrown in this trial. Messages are left out wherever the trial's own text would be. */
    public void logThrown(LoadedEval eval, String thrower, Throwable thrown) {
        ExceptionLog.warn(thrower + " threw in " + suite.name() + "/" + label.id(), thrown, message -> {
            Value text = Value.of(message);
            boolean withheld = disclosure() != TrialRecord.Disclosure.SHOWN
                    || graders.findSecretIn(text)
                    || !eval.canaries().hide(text).equals(text);
            return withheld ? "" : eval.redactor().clean(message);
        });
    }

    TrialRecord.Disclosure disclosure() {
        return TrialRecord.Disclosure.of(suite.kind(), suite.keepsText(), label, false);
    }
}
