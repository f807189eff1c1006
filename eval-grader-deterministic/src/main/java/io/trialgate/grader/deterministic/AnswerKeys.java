package io.trialgate.grader.deterministic;

import com.google.common.base.Splitter;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.TrialView;
import io.trialgate.support.json.EmbeddedJson;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads answer keys. Whatever is wrong with one is the grader's error, never the target's failure. */
final class AnswerKeys {
    /** Opens like a list, tuple or set of quoted items, whether or not it can be read. */
    private static final Pattern QUOTED_LIST =
            Pattern.compile("(?s)\\[\\s*+['\"‘“].*\\]|[({]\\s*+['\"][^'\"]*+['\"]\\s*+,.*[)}]");

    /** Such as {@code [voucher, discount]}, which no output would hold whole, so that forbidding it would check nothing. */
    private static final Pattern UNQUOTED_LIST = Pattern.compile("\\s*+\\[[^,]*+,.*]\\s*+");

    private AnswerKeys() {}

    /** The items of a list that was written as text, as in a spreadsheet's cell: in JSON, or as Python prints one. */
    static Optional<List<Value>> listInText(Value written) {
        return written.isText() && written.text().stripLeading().startsWith("[")
                ? EmbeddedJson.in(written).map(Value::items)
                : Optional.empty();
    }

    /** The items between separators. A list in brackets is read as one, or its first and last items would keep the brackets. */
    static Value split(Value text, String separator) {
        return listInText(text)
                .map(Value::list)
                .orElseGet(() -> Value.from(
                        Splitter.on(separator).trimResults().omitEmptyStrings().splitToList(text.text())));
    }

    /** The key alone, or the items of a list. */
    static List<Value> oneOrMany(TrialView trial) throws Failure {
        Value key = trial.expected();
        return key.isList() || key.isObject() ? filled(notEmpty(key).oneOrMany()) : List.of(key);
    }

    /** Like {@link #oneOrMany}, and a list that was written as text gives its items too. */
    static List<Value> alternatives(TrialView trial) throws Failure {
        Value key = trial.expected();
        Optional<List<Value>> listed = listInText(key);
        if (listed.isEmpty()) {
            if (key.isText() && QUOTED_LIST.matcher(key.text().strip()).matches()) {
                throw unusable("a list in JSON", key);
            }
            return oneOrMany(trial);
        }
        List<Value> items = listed.get();
        // A grader's own value can be a real list, so "[]" and "[1]" are meant as they are typed there.
        if (trial.isKeyALiteral() && items.size() <= 1 && items.stream().noneMatch(Value::isText)) {
            return List.of(key);
        }
        return Stream.concat(filled(notEmpty(Value.list(items)).items()).stream(), Stream.of(key))
                .toList();
    }

    /** The alternatives that a negated grader forbids. */
    static List<Value> forbidden(TrialView trial) throws Failure {
        List<Value> keys = alternatives(trial);
        if (keys.size() == 1
                && !trial.isKeyALiteral()
                && UNQUOTED_LIST.matcher(keys.get(0).text()).matches()) {
            throw unusable("one text, or a list of texts in quotes", keys.get(0));
        }
        return keys;
    }

    static List<Value> filled(List<Value> items) throws Failure {
        for (Value item : items) {
            if (item.isAbsent() || (item.isText() && item.text().isBlank())) {
                throw Failure.grader("the answer key has an empty item");
            }
        }
        return items;
    }

    static Value notEmpty(Value key) throws Failure {
        if (key.isEmptyContainer()) {
            throw Failure.grader("the answer key is empty");
        }
        return key;
    }

    /** The actual value as JSON. A string that lies within the output's JSON stays a string. */
    static Value actualJson(TrialView trial) throws Failure {
        return trial.isActualAField() ? trial.actual() : trial.json(trial.actual());
    }

    /** Text, as a spreadsheet's cell always is, is read as JSON. */
    static Value json(Value key, TrialView trial) throws Failure {
        try {
            return trial.json(key);
        } catch (Failure notJson) {
            throw Failure.grader("the answer key is unusable: " + notJson.getMessage());
        }
    }

    static Failure unusable(String wanted, Value key) {
        return Failure.grader("the answer key is unusable: expected " + wanted + ", found " + Reasons.show(key));
    }
}
