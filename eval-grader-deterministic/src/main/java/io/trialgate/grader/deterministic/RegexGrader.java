package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import io.trialgate.support.text.BoundedPattern;

/** The pattern is found in the text. A negated one is also looked for in the text with plain typography. */
final class RegexGrader implements BuiltInGrader {
    private final BoundedPattern pattern;
    private final boolean negated;

    RegexGrader(Options options) {
        pattern = options.required("pattern", key -> options.parsed(key, BoundedPattern::compile));
        negated = options.flag("negate", false);
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        for (String text : trial.actualTexts()) {
            if (pattern.isFoundIn(text)
                    || (negated && !Texts.isAscii(text) && pattern.isFoundIn(Texts.comparable(text, false)))) {
                return Grade.pass();
            }
        }
        return Grade.fail("expected a match of " + pattern + ", found none in "
                + Words.quote(trial.actual().text()));
    }
}
