package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;

/** Holds the place of a check that is not written yet. It gives no verdict, and no reviewer can give one for it. */
final class TodoGrader implements BuiltInGrader {
    private final String note;

    TodoGrader(Options options) {
        note = options.text("note");
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        throw Failure.grader("replace this with a real grader: " + note);
    }
}
