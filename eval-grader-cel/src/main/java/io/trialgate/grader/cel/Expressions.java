package io.trialgate.grader.cel;

import io.trialgate.specs.SimpleGraderSpec;
import io.trialgate.specs.Specs;

/** The expression grader, for evals built in Java. */
public final class Expressions {
    private Expressions() {}

    /** Passes when the CEL expression is true, as in {@code output.total <= expected.limit}. */
    public static SimpleGraderSpec of(String cel) {
        return Specs.expression(cel);
    }
}
