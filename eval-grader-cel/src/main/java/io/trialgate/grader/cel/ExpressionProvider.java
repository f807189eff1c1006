package io.trialgate.grader.cel;

import io.trialgate.ports.Grader;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.VersionedProvider;

/** Provides {@code expression}. CEL is slow to start, so none of it is loaded until one is built. */
public final class ExpressionProvider extends VersionedProvider<Grader> implements GraderProvider {
    public ExpressionProvider() {
        super("expression", "2");
    }

    @Override
    public Grader create(Options options) {
        return options.required("expression", key -> options.parsed(key, ExpressionGrader::new));
    }
}
