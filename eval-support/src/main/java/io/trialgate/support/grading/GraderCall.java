package io.trialgate.support.grading;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.TrialView;
import io.trialgate.support.failure.CauseChain;
import io.trialgate.support.failure.Failures;
import java.util.stream.Stream;

/**
 * Asks a grader, and makes a grade of whatever it returns or throws.
 *
 * @param isJava true for a user's own code, whose failed assertion is a fail
 */
record GraderCall(Grader grader, String name, String type, GradedValues values, boolean isJava) {
    private static final int MAX_ASSERTION_LENGTH = 1000;

    Grade grade(TrialView view, GradingContext context) throws InterruptedException {
        try {
            Grade grade = ownGrade(view);
            return values.negated() && grade.isResolved()
                    ? opposite(grade, view).withDimensions(grade.dimensions())
                    : grade;
        } catch (Failure failure) {
            return gradeOf(failure, context);
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            CauseChain chain = CauseChain.of(e);
            if (isJava && chain.showsInterrupt()) {
                throw new InterruptedException();
            }
            return gradeOf(
                    Failures.stated(chain)
                            .orElseGet(() -> Failure.grader("the grader threw " + chain.describe())
                                    .withCause(e)),
                    context);
        }
    }

    private Grade ownGrade(TrialView view) throws Failure, InterruptedException {
        try {
            return requireNonNull(grader.grade(view), "the grader returned null");
        } catch (AssertionError e) {
            // JUnit's assertAll also collects the grader's own exceptions, which are no verdict.
            if (!isJava || !Stream.of(e.getSuppressed()).allMatch(AssertionError.class::isInstance)) {
                throw e;
            }
            String message = CharMatcher.whitespace().trimAndCollapseFrom(CauseChain.messageOf(e), ' ');
            return Grade.fail((message.isEmpty() ? "an assertion failed" : Words.shorten(message, MAX_ASSERTION_LENGTH))
                    + CauseChain.of(e).place());
        }
    }

    private Grade gradeOf(Failure failure, GradingContext context) {
        if (failure.kind() == Failure.Kind.UNREADABLE) {
            return Grade.fail(failure.getMessage());
        } else if (failure.getCause() != null) {
            context.onThrown(name, failure.getCause());
        }
        return Grade.error(failure.getMessage());
    }

    private Grade opposite(Grade grade, TrialView view) throws Failure {
        double score = 1 - grade.score();
        if (!grade.passed()) {
            // A negated "{{name}}" may have been written to catch a placeholder that the target left unfilled.
            return values.unfilledTagIn(view)
                    .map(tag -> Grade.fail("expected no unfilled " + tag + ", found one"))
                    .orElse(Grade.pass(score))
                    .withSpend(grade.spend());
        }
        Value found = view.at(values.actualAt());
        String key = values.literal().isMissing()
                ? ""
                : " " + Words.quote(view.expected().text());
        String reason = "expected " + type + key + " not to hold, and it does" + values.quote(" for ", found);
        return Grade.fail(score, reason).withSpend(grade.spend());
    }
}
