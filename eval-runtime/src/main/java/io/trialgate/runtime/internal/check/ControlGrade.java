package io.trialgate.runtime.internal.check;

import io.trialgate.domain.value.Pointer;
import java.util.List;

/**
 * One grader's verdict on a control, or a violation.
 *
 * @param grader empty for a violation
 * @param reason why; it may quote the case
 * @param reads the places in the trial that the grader read
 */
record ControlGrade(String grader, boolean required, Verdict verdict, String reason, List<Pointer> reads) {
    /** Of a control's grades, the one whose verdict comes first here decides. */
    enum Verdict {
        FAIL,
        /** The grader gave up before it read any evidence. */
        UNUSABLE_KEY,
        ERROR,
        NEEDS_JUDGE,
        NEEDS_PERSON,
        /** It reads what the control does not have, such as retrievals or a baseline. */
        NEEDS_EVIDENCE,
        PASS
    }

    boolean passed() {
        return verdict == Verdict.PASS;
    }

    boolean failed() {
        return verdict == Verdict.FAIL;
    }

    boolean isResolved() {
        return passed() || failed();
    }

    boolean isError() {
        return verdict == Verdict.UNUSABLE_KEY || verdict == Verdict.ERROR;
    }

    /** True if the grader read this part of the trial, such as {@code output}. */
    boolean read(String part) {
        return reads.stream().anyMatch(place -> place.steps().get(0).equals(part));
    }
}
