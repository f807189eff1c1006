package io.trialgate.grader.deterministic;

import com.google.common.collect.Sets;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares a call's arguments with an answer key that lists the allowed values of each. An allowed value that is an object, and
 * whose fields are all lists, gives alternatives for its fields in the same way.
 */
final class Alternatives {
    private static final Value LEFT_OUT = Value.of("");

    private Alternatives() {}

    /** Throws the grader's failure unless each argument has a list of allowed values. */
    static void requireListed(Value arguments) throws Failure {
        for (Map.Entry<String, Value> argument : arguments.fields().entrySet()) {
            if (argument.getValue().items().isEmpty()) {
                throw AnswerKeys.unusable(
                        "a list of allowed values for " + Words.quote(argument.getKey()), argument.getValue());
            }
        }
    }

    /** The first argument that is not allowed; null if there is none. */
    static JsonComparison.@Nullable Difference between(Value allowed, Value found) {
        if (!found.isObject()) {
            return new JsonComparison.Difference(List.of(), () -> "expected an object, found " + Reasons.show(found));
        }
        for (String name : Sets.union(allowed.fields().keySet(), found.fields().keySet())) {
            List<Value> choices = allowed.get(name).items();
            Value given = found.get(name);
            if (!allows(choices, given)) {
                return new JsonComparison.Difference(List.of(name), () -> describe(choices, given));
            }
        }
        return null;
    }

    /** Beside values of another type, an empty text only says that the argument may be left out. */
    private static boolean allows(List<Value> choices, Value given) {
        if (given.equals(LEFT_OUT) && !choices.stream().allMatch(each -> each.isText() || each.isAbsent())) {
            return false;
        }
        return given.isMissing() ? choices.contains(LEFT_OUT) : choices.stream().anyMatch(each -> fits(each, given));
    }

    private static boolean fits(Value choice, Value given) {
        if (choice.isList()) {
            return given.isList()
                    && choice.items().size() == given.items().size()
                    && IntStream.range(0, choice.items().size()).allMatch(i -> fits(choice.get(i), given.get(i)));
        }
        boolean listsChoices = choice.isObject()
                && choice.fields().values().stream()
                        .noneMatch(field -> field.items().isEmpty());
        return listsChoices ? between(choice, given) == null : choice.equals(given);
    }

    private static String describe(List<Value> choices, Value given) {
        if (given.equals(LEFT_OUT) && choices.contains(LEFT_OUT)) {
            return "found an empty text, where the key's \"\" lets the argument be left out";
        }
        return choices.size() > 1
                ? "expected one of " + Reasons.some(choices, Reasons::show) + ", found " + Reasons.show(given)
                : JsonComparison.describe(choices.isEmpty() ? Value.MISSING : choices.get(0), given);
    }
}
