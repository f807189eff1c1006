package io.trialgate.domain;

import java.util.List;

/** How a planned trial ended. Each is a pass, a failure, or unresolved. */
public enum Status {
    /** Every required grader passed, and there is no violation. */
    PASSED,
    /** A required grader failed, or there is a violation, whatever else went wrong. */
    FAILED,
    /** The target's own fault, such as a crash or a time limit. A failure. */
    TARGET_ERROR,
    /** Not the target's fault, such as an outage. Unresolved. */
    ENVIRONMENT_ERROR,
    /** A grader threw, or the answer key is unusable. Unresolved. */
    GRADER_ERROR,
    /** Waiting for a person. Unresolved. */
    PENDING_REVIEW,
    /** Cut by a budget, a stage or an interrupt, or no output was recorded. Unresolved. */
    NOT_RUN;

    public boolean isFailure() {
        return this == FAILED || this == TARGET_ERROR;
    }

    public boolean isUnresolved() {
        return this != PASSED && !isFailure();
    }

    /** True if running or grading the trial again could resolve it. */
    public boolean isResumable() {
        return isUnresolved() && this != PENDING_REVIEW;
    }

    public boolean isError() {
        return this == TARGET_ERROR || this == ENVIRONMENT_ERROR || this == GRADER_ERROR;
    }

    /** The status of a trial whose evidence was graded. With no required grade, nothing has passed. */
    public static Status of(List<NamedGrade> grades, List<Violation> violations) {
        if (!violations.isEmpty()) {
            return FAILED;
        }
        boolean passed = false;
        boolean pending = false;
        boolean broken = false;
        for (int i = 0; i < grades.size(); i++) {
            NamedGrade each = grades.get(i);
            if (each.required()) {
                switch (each.grade().verdict()) {
                    case FAIL -> {
                        return FAILED;
                    }
                    case PASS -> passed = true;
                    case PENDING -> pending = true;
                    case ERROR, SKIPPED -> broken = true;
                }
            }
        }
        if (pending && !broken) {
            return PENDING_REVIEW;
        }
        return passed && !broken ? PASSED : GRADER_ERROR;
    }
}
