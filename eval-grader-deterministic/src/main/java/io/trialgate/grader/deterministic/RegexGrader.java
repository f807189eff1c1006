package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.BoundedPattern;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;

/** The pattern is found in the text. */
final class RegexGrader implements Grader {
    private final BoundedPattern pattern;

    RegexGrader(Options options) {
        pattern = options.required("pattern", key -> options.parsed(key, BoundedPattern::compile));
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        String text = trial.actual().text();
        return pattern.isFoundIn(text)
                ? Grade.pass()
                : Grade.fail("expected a match of " + pattern + ", found none in " + Words.quote(text));
    }
}
