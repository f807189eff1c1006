package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** The text holds the answer key; all of a list, or any. Negated, a list forbids each of its items. */
final class ContainsGrader implements BuiltInGrader {

    private final boolean negated;
    private final boolean any;
    private final boolean ignoreCase;
    private final boolean exact;

    ContainsGrader(Options options) {
        negated = options.flag("negate", false);
        any = options.flag("any", false) || negated;
        ignoreCase = options.flag("ignore_case", false);
        exact = options.flag("exact", false);
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        List<Value> keys =
                negated ? AnswerKeys.forbidden(trial) : any ? AnswerKeys.alternatives(trial) : allRequired(trial);
        List<String> texts = trial.actualTexts();
        String text = texts.size() == 1 ? texts.get(0) : String.join("\n\n", texts);
        Predicate<String> holds = search(text);
        List<Value> missing = new ArrayList<>();
        for (Value key : keys) {
            if (!holds.test(key.text())) {
                missing.add(key);
            }
        }
        if (any ? missing.size() < keys.size() : missing.isEmpty()) {
            return Grade.pass();
        }
        boolean inNumber = !negated && text.contains(missing.get(0).text());
        return Grade.fail("expected text with " + (any ? "any of " : "") + Reasons.some(missing, Reasons::show)
                + ", found " + (inNumber ? "it only as part of another number or letter in " : "") + Words.quote(text));
    }

    private Predicate<String> search(String text) {
        if (exact) {
            String searched = ignoreCase ? text.toLowerCase(Locale.ROOT) : text;
            return key -> searched.contains(ignoreCase ? key.toLowerCase(Locale.ROOT) : key);
        }
        SearchedText searched = new SearchedText(text, ignoreCase);
        return negated ? searched::mayContain : searched::surelyContains;
    }

    /** A case may give a list of strings as text. Other text in brackets, such as [1, 2], is looked for whole. */
    private static List<Value> allRequired(TrialView trial) throws Failure {
        List<Value> listed = AnswerKeys.listInText(trial.expected()).orElse(List.of());
        return !trial.isKeyALiteral() && !listed.isEmpty() && listed.stream().allMatch(Value::isText)
                ? AnswerKeys.filled(listed)
                : AnswerKeys.oneOrMany(trial);
    }
}
