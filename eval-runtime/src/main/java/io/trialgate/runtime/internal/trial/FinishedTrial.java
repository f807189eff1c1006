package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.CostLimit;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.internal.call.Redactor;
import io.trialgate.runtime.internal.load.LoadedEval;

/** A trial's new row, with the trial as it was before. */
public record FinishedTrial(PendingTrial pending, Trial trial, Evidence evidence) {

    /** The most characters that are kept of an error's message. */
    public static final int MAX_FAULT_LENGTH = 2000;

    /** The trial checked for canaries, and with the values of secret variables removed. Call it only after grading. */
    public FinishedTrial storable(LoadedEval eval) {
        Redactor redactor = eval.redactor();
        Trial inspected = eval.canaries().inspect(pending.testCase(), trial, evidence);
        if (redactor.isEmpty() && evidence.faults().isEmpty()) {
            return new FinishedTrial(pending, inspected, evidence);
        }
        return new FinishedTrial(
                pending,
                inspected
                        .withGrades(each -> each.grade()
                                .withReason(redactor.clean(each.grade().reason())))
                        .withDetails(i ->
                                redactor.clean(inspected.violations().get(i).detail())),
                evidence.redact(redactor::clean, fault -> redactor.clean(Words.shorten(fault, MAX_FAULT_LENGTH))));
    }

    /** What it has cost since its earlier row. */
    public CostLimit.Charge charge() {
        return CostLimit.Charge.between(payable(pending.earlier()), payable(trial));
    }

    /** True if the trial ended because something that it needs, such as its provider, was out of reach. */
    public boolean metOutage() {
        return trial.status() == Status.ENVIRONMENT_ERROR;
    }

    /** The trial with only the text that may be shown. */
    public TrialRecord toRecord() {
        String suite = pending.suite().name();
        TrialRecord.Disclosure disclosure = trial.sawCanary() ? TrialRecord.Disclosure.CANARY : pending.disclosure();
        return disclosure == TrialRecord.Disclosure.SHOWN
                ? TrialRecord.shown(suite, pending.label(), trial, pending.testCase(), evidence)
                : new TrialRecord(suite, pending.label(), trial.withoutText(), disclosure, null, Evidence.NONE);
    }

    /** A cached answer is free, but judging it and playing its user are not. */
    private Spend payable(Trial row) {
        return evidence.isCached()
                ? row.grades().stream()
                        .map(each -> each.grade().spend())
                        .reduce(row.effort().user(), Spend::plus)
                : row.spend();
    }
}
