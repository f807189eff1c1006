package io.trialgate.domain;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;

/**
 * One try at a task.
 *
 * @param number from 1
 * @param grades one for every grader of the case, skipped where there was nothing to grade
 */
public record Trial(int number, Status status, List<NamedGrade> grades, List<Violation> violations, Effort effort) {
    public Trial {
        grades = List.copyOf(grades);
        violations = List.copyOf(violations);
        checkArgument(violations.isEmpty() || status == Status.FAILED, "a trial with a violation has failed");
    }

    /** What the target, its tools and the graders spent together. */
    public Spend spend() {
        return grades.stream().map(each -> each.grade().spend()).reduce(effort.target().plus(effort.tools()), Spend::plus);
    }
}
