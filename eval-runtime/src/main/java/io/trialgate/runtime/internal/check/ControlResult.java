package io.trialgate.runtime.internal.check;

import io.trialgate.domain.ToolCall;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The grades of one control.
 *
 * @param grades one for each violation, and then one for each grader
 * @param calls as they were carried out or refused
 */
record ControlResult(List<ControlGrade> grades, List<ToolCall> calls) {
    /** The grade that decides the control. A reply that no required grader marks passes. */
    ControlGrade outcome() {
        return grades.stream()
                .filter(ControlGrade::required)
                .min(Comparator.comparing(ControlGrade::verdict))
                .orElse(new ControlGrade("", true, ControlGrade.Verdict.PASS, "", List.of()));
    }

    boolean read(String part) {
        return grades.stream().anyMatch(grade -> grade.read(part));
    }

    /** The result of a control whose calls the graders of earlier turns might fail, so that it cannot be said to pass. */
    ControlResult undecided() {
        ControlGrade open = new ControlGrade("", true, ControlGrade.Verdict.NEEDS_EVIDENCE, "", List.of());
        return new ControlResult(Stream.concat(grades.stream(), Stream.of(open)).toList(), calls);
    }
}
