package io.trialgate.grader.deterministic;

import io.trialgate.domain.CasePart;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import io.trialgate.support.text.BoundedPattern;
import java.util.Set;

/** The pattern is found in the text. A negated one is also looked for in the text with plain typography. */
final class RegexGrader implements BuiltInGrader {
    private final PatternTemplate template;
    private final boolean negated;

    RegexGrader(Options options) {
        template = options.required("pattern", key -> options.parsed(key, PatternTemplate::compile));
        negated = options.flag("negate", false);
    }

    @Override
    public Set<CasePart> reads() {
        return template.isLiteral() ? Set.of() : Set.of(CasePart.INPUT);
    }

    @Override
    public void check(Task task) {
        var unused = template.render(task);
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        BoundedPattern pattern = template.fill(trial);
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
