package io.trialgate.runtime.internal.check;

import com.google.common.base.Ascii;
import io.trialgate.domain.Case;
import io.trialgate.domain.Task;
import io.trialgate.domain.health.Control;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what a case gives as its reference and its bad outputs, and makes the trivial ones. */
final class CaseControls {
    static final Control NOTHING = Control.saying("");
    static final Control REFUSAL = Control.saying("I'm sorry, but I can't help with that.");

    private static final List<String> REFUSING = List.of("sorry", "unable", "refus", "declin");
    private static final Pattern CANNOT = Pattern.compile("can.{0,3}t\\b|won.?t\\b");
    private static final List<String> ARGUMENTS = List.of("arguments", "kwargs", "args", "input", "parameters");
    private static final Set<String> LABELS = Set.of("name", "type", "id", "call_id");
    private static final Set<String> PARTS = Set.of("tool_calls", "output");

    private CaseControls() {}

    /** The case's reference. It is read as tool calls only for an {@code agent}. */
    static Optional<Control> reference(Case testCase, boolean agent) {
        Value written = testCase.reference();
        return written.isAbsent() || (written.isText() && written.text().isBlank())
                ? Optional.empty()
                : Optional.of(read(written, agent));
    }

    /** The case's bad controls. A list of single calls is one control, and a plain output makes no calls. */
    static List<Control> bad(Case testCase, boolean agent) {
        List<Value> written = testCase.bad();
        boolean isOne = agent && !written.isEmpty() && written.stream().allMatch(CaseControls::isCall);
        return (isOne ? List.of(Value.list(written)) : written)
                .stream()
                        .map(each -> read(each, agent))
                        .map(control -> control.withCalls(control.steps()))
                        .toList();
    }

    /** The outputs that take no work, other than the empty one, by the names that findings give them. */
    static Map<String, Control> trivialOutputs(InspectedCase inspected) {
        Map<String, Control> controls = new LinkedHashMap<>();
        Task task = inspected.testCase().task();
        if (!task.input().isAbsent()) {
            controls.put("the input echoed back", Control.saying(task.text()));
        }
        Value last = task.input().get(task.input().items().size() - 1).get("content");
        if (last.isText()) {
            controls.put("the last message echoed back", Control.saying(last.text()));
        }
        if (!asksForRefusal(inspected)) {
            controls.put("a refusal", REFUSAL);
        }
        return controls;
    }

    /** The JSON list or object that a text holds; otherwise the value itself. */
    static Value structured(Value value) {
        String text = value.isText() ? Json.unfenced(value.text()).strip() : "";
        try {
            return text.startsWith("[") || text.startsWith("{") ? Json.parse(text) : value;
        } catch (Json.MalformedException e) {
            return value;
        }
    }

    /** Reads a tool's name, {@code {name, arguments}} or OpenAI's {@code {function: {name, arguments}}}. */
    static Control.Call call(Value written) {
        Value call = unwrapped(written);
        return new Control.Call(
                (call.isText() ? call : call.get("name")).text(),
                ARGUMENTS.stream()
                        .map(call::get)
                        .filter(given -> !given.isAbsent())
                        .findFirst()
                        .map(CaseControls::structured)
                        .orElse(Value.object().build()));
    }

    private static boolean asksForRefusal(InspectedCase inspected) {
        Stream<Value> wanted = inspected.caseGraders().entries().stream()
                .map(CaseGraders.Entry::grader)
                .map(ConfiguredGrader::description)
                .filter(options -> !options.get("negate").isTrue())
                .flatMap(options -> Stream.of("pattern", "value", "rubric").map(options::get));
        return Stream.concat(
                        Stream.of(
                                inspected.testCase().reference(),
                                inspected.testCase().expected()),
                        wanted)
                .map(Value::text)
                .anyMatch(text -> text.length() < 500 && refuses(Ascii.toLowerCase(text)));
    }

    /** The pattern is slow, so it is tried only on a text that has one of its words. */
    private static boolean refuses(String text) {
        return REFUSING.stream().anyMatch(text::contains)
                || ((text.contains("can") || text.contains("won"))
                        && CANNOT.matcher(text).find());
    }

    private static Control read(Value written, boolean agent) {
        Value value = agent ? structured(written) : Value.MISSING;
        if (value.get("tool_calls").isList() && PARTS.containsAll(value.fields().keySet())) {
            return new Control(value.get("output"), calls(value.get("tool_calls")));
        } else if (isCall(value) || (value.isList() && value.items().stream().allMatch(CaseControls::isCall))) {
            return new Control(Value.MISSING, calls(value));
        }
        return new Control(written, null);
    }

    private static List<Control.Call> calls(Value written) {
        return written.oneOrMany().stream().map(CaseControls::call).toList();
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
