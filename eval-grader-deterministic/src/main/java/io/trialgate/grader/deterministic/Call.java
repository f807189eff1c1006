package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.TrialView;
import java.util.Set;

/**
 * A tool call, as it is compared.
 *
 * @param arguments missing for an expectation that names only the tool
 */
record Call(String name, Value arguments) {
    private static final Value NO_ARGUMENTS = Value.object().build();
    private static final Set<String> NOT_ARGUMENTS = Set.of("name", "type", "id", "call_id");

    /** Reads a tool's name, {@code {name, arguments}} or OpenAI's {@code {function: {name, arguments}}}. */
    static Call expected(Value item, String argumentsKey, TrialView trial) throws Failure {
        Value call = unwrapped(item);
        Value name = call.isText() ? call : call.get("name");
        if (!name.isText() || name.text().isBlank()) {
            throw Keys.unusable("a call with a name", item);
        }
        Value written = call.get(argumentsKey);
        if (written.isMissing()) {
            // Arguments under another key must not quietly go unchecked.
            if (!NOT_ARGUMENTS.containsAll(call.fields().keySet())) {
                throw Keys.unusable("a call with '" + argumentsKey + "' (or set arguments_key)", item);
            }
            return new Call(name.text(), Value.MISSING);
        }
        Value arguments = isEmpty(written) ? NO_ARGUMENTS : Keys.json(written, trial);
        if (!arguments.isObject()) {
            throw Keys.unusable("an object of arguments", written);
        }
        return new Call(name.text(), arguments);
    }

    static Call made(Value item, TrialView trial) throws Failure {
        Value call = unwrapped(item);
        if (!call.get("name").isText()) {
            throw Failure.unreadable("expected a tool call, found " + Reasons.show(item));
        }
        String name = call.get("name").text();
        Value written = call.get("arguments");
        try {
            return new Call(name, isEmpty(written) ? NO_ARGUMENTS : trial.json(written));
        } catch (Failure notJson) {
            return new Call(name, written);
        }
    }

    boolean isMetBy(Call made) {
        return name.equals(made.name) && (arguments.isMissing() || arguments.equals(made.arguments));
    }

    String show() {
        return Words.shorten(name, 64) + (arguments.isMissing() ? "" : "(" + Reasons.show(arguments) + ")");
    }

    private static Value unwrapped(Value item) {
        return item.get("function").isObject() ? item.get("function") : item;
    }

    private static boolean isEmpty(Value arguments) {
        return arguments.isAbsent() || (arguments.isText() && arguments.text().isBlank());
    }
}
