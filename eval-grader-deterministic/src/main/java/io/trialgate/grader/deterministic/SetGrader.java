package io.trialgate.grader.deterministic;

import com.google.common.collect.Sets;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The listed items reach a precision and a recall against the answer key's. The score is their F1. */
final class SetGrader implements BuiltInGrader {
    private final BigDecimal minPrecision;
    private final BigDecimal minRecall;
    /** Negated and with no minimum, the key lists what is forbidden. */
    private final boolean oneSuffices;

    private final boolean ignoreCase;
    private final String itemKey;
    private final String separator;

    SetGrader(Options options) {
        boolean anyGiven = options.has("min_precision") || options.has("min_recall");
        BigDecimal both = options.rate("min").orElse(anyGiven ? BigDecimal.ZERO : BigDecimal.ONE);
        minPrecision = options.rate("min_precision").orElse(both);
        minRecall = options.rate("min_recall").orElse(both);
        oneSuffices = options.flag("negate", false) && !anyGiven && !options.has("min");
        ignoreCase = options.flag("ignore_case", false);
        itemKey = options.text("item_key", "");
        separator = options.text("separator", "");
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        Value written = trial.expected();
        Value key = isSeparated(written) ? AnswerKeys.split(written, separator) : AnswerKeys.json(written, trial);
        if (!key.isList()) {
            throw AnswerKeys.unusable("a list", key);
        }
        Set<String> expected = names(AnswerKeys.filled(AnswerKeys.notEmpty(key).items()));
        Value actual = trial.actual();
        Value list = isSeparated(actual) ? AnswerKeys.split(actual, separator) : AnswerKeys.actualJson(trial);
        if (!list.isList()) {
            throw Failure.unreadable("expected a list, found " + Reasons.show(list));
        }
        for (Value item : itemKey.isEmpty() ? List.<Value>of() : list.items()) {
            if (item.isObject() && item.get(itemKey).isAbsent()) {
                throw Failure.unreadable(
                        "expected " + Words.quote(itemKey) + " in each item, found " + Reasons.show(item));
            }
        }
        return compare(expected, names(list.items()));
    }

    private Grade compare(Set<String> expected, Set<String> found) {
        int shared = Sets.intersection(expected, found).size();
        Ratio precision = new Ratio(shared, found.size());
        Ratio recall = new Ratio(shared, expected.size());
        double score = Ratio.f1(shared, expected.size(), found.size()).value();
        if (oneSuffices ? shared > 0 : precision.reaches(minPrecision) && recall.reaches(minRecall)) {
            return Grade.pass(score);
        }
        return Grade.fail(
                score,
                (recall.reaches(minRecall)
                                ? precision.shortOf("a precision", minPrecision)
                                : recall.shortOf("a recall", minRecall))
                        + listing("missing", Sets.difference(expected, found))
                        + listing("unexpected", Sets.difference(found, expected)));
    }

    private static String listing(String label, Set<String> items) {
        return items.isEmpty() ? "" : "; " + label + " " + Reasons.some(items, Words::quote);
    }

    private boolean isSeparated(Value value) {
        return !separator.isEmpty() && value.isText();
    }

    private Set<String> names(List<Value> items) {
        Set<String> names = new LinkedHashSet<>();
        for (Value item : items) {
            Value name = item.get(itemKey).isAbsent() ? item : item.get(itemKey);
            names.add(Texts.comparable(name.isText() ? name.text() : name.toString(), ignoreCase)
                    .strip());
        }
        return names;
    }
}
