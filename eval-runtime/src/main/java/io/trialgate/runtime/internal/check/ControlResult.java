package io.trialgate.runtime.internal.check;

import io.trialgate.domain.ToolCall;
import java.util.Comparator;
import java.util.List;

/**
 * The grades of one control.
 *
 * @param grades one for each violation, and then one for each grader
 * @param calls as they were carried out or refused
 */
record ControlResult(List<ControlGrade> grades, List<ToolCall> calls) {
    /** The grade that decides the control. A valid case has a required grader. */
    ControlGrade outcome() {
        return grades.stream()
                .filter(ControlGrade::required)
                .min(Comparator.comparing(ControlGrade::verdict))
                .orElseThrow();
    }

    boolean read(String part) {
        return grades.stream().anyMatch(grade -> grade.read(part));
    }
}
