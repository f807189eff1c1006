package io.trialgate.grader.cel;

import io.trialgate.domain.value.Spec;

/** The expression grader, for evals built in Java. */
public final class Expressions {
    private Expressions() {}

    /** Passes when the CEL expression is true, as in {@code output.total <= expected.limit}. */
    public static Spec of(String cel) {
        return Spec.type("expression").with("expression", cel);
    }
}
