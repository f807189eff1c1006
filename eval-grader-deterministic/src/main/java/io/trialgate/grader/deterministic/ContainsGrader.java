package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.util.ArrayList;
import java.util.List;

/** The text holds the answer key; all of a list, or any. */
final class ContainsGrader implements Grader {
    private final boolean any;
    private final boolean ignoreCase;

    ContainsGrader(Options options) {
        any = options.flag("any", false);
        ignoreCase = options.flag("ignore_case", false);
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        List<Value> keys = Keys.oneOrMany(trial);
        String text = trial.actual().text();
        if (keys.size() == 1 && text.contains(keys.get(0).text())) {
            return Grade.pass();
        }
        String comparable = Texts.comparable(text, ignoreCase);
        List<Value> missing = new ArrayList<>();
        for (Value key : keys) {
            if (!text.contains(key.text()) && !comparable.contains(Texts.comparable(key.text(), ignoreCase))) {
                missing.add(key);
            }
        }
        if (any ? missing.size() < keys.size() : missing.isEmpty()) {
            return Grade.pass();
        }
        return Grade.fail("expected text with " + (any ? "any of " : "") + Reasons.some(missing, Reasons::show)
                + ", found " + Words.quote(text));
    }
}
