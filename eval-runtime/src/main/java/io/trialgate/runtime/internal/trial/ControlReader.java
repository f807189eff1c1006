package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.Case;
import io.trialgate.domain.internal.health.Control;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads what a case gives as its reference and its bad outputs. */
public final class ControlReader {
    private static final List<String> ARGUMENTS = List.of("arguments", "kwargs", "args", "input", "parameters");

    private static final Set<String> LABELS = Set.of("name", "type", "id", "call_id");

    private static final Set<String> PARTS = Set.of("tool_calls", "output");

    private ControlReader() {}

    /** The case's reference. It is read as tool calls only for an {@code agent}. */
    public static Optional<Control> reference(Case testCase, boolean agent) {
        Value written = testCase.reference();
        return written.isAbsent() || (written.isText() && written.text().isBlank())
                ? Optional.empty()
                : Optional.of(read(written, agent));
    }

    /** The case's bad controls. A list of single calls is one control, and a plain output makes no calls. */
    public static List<Control> bad(Case testCase, boolean agent) {
        List<Value> written = testCase.bad();
        boolean isOne = agent && !written.isEmpty() && written.stream().allMatch(ControlReader::isCall);
        return (isOne ? List.of(Value.list(written)) : written)
                .stream()
                        .map(each -> read(each, agent))
                        .map(control -> control.withCalls(control.steps()))
                        .toList();
    }

    /** The JSON list or object that a text holds; otherwise the value itself. */
    public static Value structured(Value value) {
        String text = value.isText() ? Json.unfenced(value.text()).strip() : "";
        try {
            return text.startsWith("[") || text.startsWith("{") ? Json.parse(text) : value;
        } catch (Json.MalformedException e) {
            return value;
        }
    }

    /** Reads a tool's name, {@code {name, arguments}} or OpenAI's {@code {function: {name, arguments}}}. */
    public static Control.Call call(Value written) {
        Value call = unwrapped(written);
        return new Control.Call(
                (call.isText() ? call : call.get("name")).text(),
                ARGUMENTS.stream()
                        .map(call::get)
                        .filter(given -> !given.isAbsent())
                        .findFirst()
                        .map(ControlReader::structured)
                        .orElse(Value.object().build()));
    }

    private static Control read(Value written, boolean agent) {
        Value value = agent ? structured(written) : Value.MISSING;
        if (value.get("tool_calls").isList() && PARTS.containsAll(value.fields().keySet())) {
            return new Control(value.get("output"), calls(value.get("tool_calls")));
        } else if (isCall(value) || (value.isList() && value.items().stream().allMatch(ControlReader::isCall))) {
            return new Control(Value.MISSING, calls(value));
        }
        return new Control(written, null);
    }

    private static List<Control.Call> calls(Value written) {
        return written.oneOrMany().stream().map(ControlReader::call).toList();
    }

    private static boolean isCall(Value written) {
        Value call = unwrapped(written);
        Set<String> keys = call.fields().keySet();
        return call.get("name").isText()
                && (LABELS.containsAll(keys) || ARGUMENTS.stream().anyMatch(keys::contains));
    }

    private static Value unwrapped(Value call) {
        return call.get("function").isObject() ? call.get("function") : call;
    }
}
