package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;

/** The actual value is the same JSON as the answer key. */
final class JsonEqualsGrader implements BuiltInGrader {

    private final IgnoredParts ignored;
    private final JsonComparison comparison;

    JsonEqualsGrader(Options options) {

        ignored = IgnoredParts.of(options.texts("ignore"));
        comparison = new JsonComparison(options.flag("subset", false), options.flag("any_order", false));
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        Value written = trial.isKeyALiteral() ? trial.expected() : AnswerKeys.notEmpty(trial.expected());
        Value whole = readKey(written, trial);
        Value key = ignored.removeFrom(whole);
        if (key.isEmptyContainer() && (!whole.isEmptyContainer() || (key.isObject() && comparison.subset()))) {
            throw Failure.grader("the answer key has nothing left to compare");
        }
        if (trial.isActualWithinAPart() && trial.actual().equals(written)) {
            return Grade.pass();
        }
        boolean isPlainString = whole.isText() && whole.equals(written);
        Value actual = isPlainString ? trial.actual() : AnswerKeys.actualJson(trial);
        JsonComparison.Difference difference = comparison.between(key, ignored.removeFrom(actual));
        return difference == null ? Grade.pass() : Grade.fail(difference.reason());
    }

    /**
     * Reads the key as JSON. When a field is graded, a key that neither is JSON nor starts like it is a plain string.
     */
    private static Value readKey(Value written, TrialView trial) throws Failure {
        try {
            return AnswerKeys.json(written, trial);
        } catch (Failure notJson) {
            String text = written.text().strip();
            if (trial.isActualWithinAPart() && !text.startsWith("{") && !text.startsWith("[")) {
                return written;
            }
            throw notJson;
        }
    }
}
