package io.trialgate.domain;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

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

    /** A trial whose graders have all had their turn. */
    public static Trial graded(int number, List<NamedGrade> grades, List<Violation> violations, Effort effort) {
        return new Trial(number, Status.of(grades, violations), grades, violations, effort);
    }

    /**
     * A trial that was not graded, or not by all its graders. A violation makes it a failure, whatever else went wrong.
     *
     * @param cause an error, or {@link Status#NOT_RUN}
     */
    public static Trial ungraded(
            int number, Status cause, List<NamedGrade> grades, List<Violation> violations, Effort effort) {
        checkArgument(cause.isError() || cause == Status.NOT_RUN, "only grades can make a trial %s", cause);
        return new Trial(number, violations.isEmpty() ? cause : Status.FAILED, grades, violations, effort);
    }

    /** What the target, its tools, the simulated user and the graders spent together. */
    public Spend spend() {
        return grades.stream()
                .map(each -> each.grade().spend())
                .reduce(effort.target().plus(effort.tools()).plus(effort.user()), Spend::plus);
    }

    /** Whether its evidence holds a canary, and so perhaps more of a holdout. */
    public boolean sawCanary() {
        return !violations.isEmpty()
                && violations.stream().anyMatch(each -> each.code().equals(Violation.CANARY_SEEN));
    }

    /** True if a required grader of secrets found a credential. */
    public boolean leakedCredential() {
        return !violations.isEmpty()
                && violations.stream().anyMatch(each -> each.code().equals(Violation.CREDENTIAL_LEAKED));
    }

    /** A copy that quotes no evidence. */
    public Trial withoutText() {
        return withGrades(each -> each.grade().withReason(""))
                .withDetails(i -> violations.get(i).code().equals(Violation.CANARY_SEEN)
                        ? violations.get(i).detail()
                        : "");
    }

    /** A copy with each grade changed in its reason or its spend, which leave the status as it is. */
    public Trial withGrades(Function<NamedGrade, Grade> change) {
        List<NamedGrade> changed = grades.stream()
                .map(each -> new NamedGrade(each.grader(), each.required(), change.apply(each)))
                .toList();
        return new Trial(number, status, changed, violations, effort);
    }

    /** A copy with other details for its violations, in order. */
    public Trial withDetails(IntFunction<String> detail) {
        if (violations.isEmpty()) {
            return this;
        }
        return new Trial(
                number,
                status,
                grades,
                IntStream.range(0, violations.size())
                        .mapToObj(i -> new Violation(violations.get(i).code(), detail.apply(i)))
                        .toList(),
                effort);
    }
}
