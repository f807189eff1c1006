package io.trialgate.grader.deterministic;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.util.List;
import java.util.Locale;

/** The text is the answer key, or any one of a list. */
final class EqualsGrader implements BuiltInGrader {
    private final boolean negated;
    private final boolean ignoreCase;
    private final boolean normalize;
    private final boolean exact;

    EqualsGrader(Options options) {
        negated = options.flag("negate", false);
        ignoreCase = options.flag("ignore_case", false);
        normalize = options.flag("normalize", false);
        exact = options.flag("exact", false);
        if (exact && normalize) {
            options.problem("exact", "give 'exact' or 'normalize', not both");
        }
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        List<Value> keys = negated ? AnswerKeys.forbidden(trial) : AnswerKeys.oneOrMany(trial);
        Value actual = trial.actual();
        if (keys.contains(actual)) {
            return Grade.pass();
        }
        String found = comparable(actual.text());
        for (Value key : keys) {
            String wanted = comparable(key.text());
            if (wanted.isEmpty()) {
                throw AnswerKeys.unusable("visible text", key);
            }
            if (wanted.equals(found)) {
                return Grade.pass();
            }
        }
        return Grade.fail(
                keys.size() == 1
                        ? Reasons.difference(comparable(keys.get(0).text()), found)
                        : "expected one of " + Reasons.some(keys, Reasons::show) + ", found " + Reasons.show(actual));
    }

    private String comparable(String text) {
        if (exact) {
            return ignoreCase ? text.toLowerCase(Locale.ROOT) : text;
        }
        String words = normalize ? NormalizedAnswer.of(text) : "";
        // Without words the punctuation counts, or a key such as "?" would equal an empty output.
        return words.isEmpty() ? CharMatcher.whitespace().trimFrom(Texts.comparable(text, ignoreCase)) : words;
    }
}
