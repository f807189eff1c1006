package io.trialgate.grader.deterministic;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.util.List;
import java.util.regex.Pattern;

/** The text is the answer key, or any one of a list. */
final class EqualsGrader implements Grader {
    /** Punctuation, except where it is part of a number or of a name such as C#. */
    private static final Pattern PUNCTUATION = Pattern.compile("(?![-.]\\d|(?<=\\d)\\p{P}\\d|[#%])\\p{P}");

    private static final Pattern SPACES = Pattern.compile("(?U)\\s+");
    private static final Pattern ARTICLE = Pattern.compile("^(?:a|an|the) ");

    private final boolean ignoreCase;
    private final boolean normalize;

    EqualsGrader(Options options) {
        ignoreCase = options.flag("ignore_case", false);
        normalize = options.flag("normalize", false);
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        List<Value> keys = Keys.oneOrMany(trial);
        Value actual = trial.actual();
        if (keys.contains(actual)) {
            return Grade.pass();
        }
        String found = comparable(actual.text());
        for (Value key : keys) {
            if (comparable(key.text()).equals(found)) {
                return Grade.pass();
            }
        }
        return Grade.fail(
                keys.size() == 1
                        ? Reasons.difference(comparable(keys.get(0).text()), found)
                        : "expected one of " + Reasons.some(keys, Reasons::show) + ", found " + Reasons.show(actual));
    }

    private String comparable(String text) {
        if (normalize) {
            String bare = PUNCTUATION.matcher(Texts.folded(text)).replaceAll("");
            String words = ARTICLE.matcher(SPACES.matcher(bare).replaceAll(" ").strip())
                    .replaceFirst("");
            // Otherwise a key of punctuation alone would equal an empty output.
            if (!words.isEmpty()) {
                return words;
            }
        }
        return Texts.comparable(CharMatcher.whitespace().trimFrom(text), ignoreCase);
    }
}
