package io.trialgate.runtime.internal.check;

import io.trialgate.domain.ToolCall;
import java.util.Comparator;
import java.util.List;

/**
 * How one control fared.
 *
 * @param marks one for each violation, and then one for each grader
 * @param calls as they were carried out or refused
 */
record ControlResult(List<ControlGrade> marks, List<ToolCall> calls) {
    /** The mark that decides. A valid case has a required grader. */
    ControlGrade outcome() {
        return marks.stream()
                .filter(ControlGrade::required)
                .min(Comparator.comparing(ControlGrade::verdict))
                .orElseThrow();
    }

    boolean read(String part) {
        return marks.stream().anyMatch(mark -> mark.read(part));
    }
}
