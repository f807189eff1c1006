package io.trialgate.runtime.internal.check;

import io.trialgate.domain.value.Pointer;
import java.util.List;

/**
 * What one grader, or all of a case's, made of a control.
 *
 * @param grader empty for a violation, and where all agree
 * @param reason it may quote the case
 * @param looks the places in the trial that the grader read
 */
record ControlGrade(String grader, boolean required, Verdict verdict, String reason, List<Pointer> looks) {
    /** In the order in which they decide a trial. */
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

    /** Whether the grader read this part of the trial, such as {@code output}. */
    boolean read(String part) {
        return looks.stream().anyMatch(look -> look.steps().get(0).equals(part));
    }
}
