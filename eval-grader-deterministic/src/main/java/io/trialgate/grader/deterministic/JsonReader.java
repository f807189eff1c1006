package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the actual value as JSON, from inside a Markdown fence where {@code allow_fence} permits. */
record JsonReader(boolean allowFence) {
    private static final String FENCE = "```";
    private static final Pattern OPENING = Pattern.compile("```+(?i:json[c5]?)?");

    static JsonReader read(Options options) {
        return new JsonReader(options.flag("allow_fence", false));
    }

    Value actual(TrialView trial) throws Failure {
        Value actual = trial.actual();
        if (trial.isActualAField()) {
            return actual;
        }
        return trial.json(allowFence && actual.isText() ? unfenced(actual) : actual);
    }

    /** The fence must be the whole text: with prose or a second block beside it, which JSON was meant is a guess. */
    private static Value unfenced(Value actual) {
        String text = actual.text().strip();
        Matcher opening = OPENING.matcher(text);
        if (!opening.lookingAt() || !text.endsWith(FENCE)) {
            return actual;
        }
        int end = text.length();
        while (end > opening.end() && text.charAt(end - 1) == '`') {
            end--;
        }
        return Value.of(text.substring(opening.end(), end));
    }
}
