package io.trialgate.grader.cel;

import io.trialgate.ports.Grader;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Options;

/** Provides {@code expression}. CEL is slow to start, so none of it is loaded until one is built. */
public final class ExpressionProvider implements GraderProvider {
    @Override
    public String type() {
        return "expression";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public Grader create(Options options) {
        return options.required("expression", key -> options.parsed(key, ExpressionGrader::new));
    }
}
