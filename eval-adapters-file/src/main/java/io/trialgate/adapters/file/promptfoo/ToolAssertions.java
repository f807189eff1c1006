package io.trialgate.adapters.file.promptfoo;

import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Converts the assertions on a model that has functions, whose calls promptfoo reads as the output's text. */
final class ToolAssertions {
    private static final Pattern VALID_CALL = Pattern.compile("is-valid-(openai-)?(function|tools)-call");

    /** JSON does not escape such a text, so promptfoo finds it in a call as it was typed. */
    private static final Pattern UNESCAPED = Pattern.compile("[^\"\\\\\\p{Cc}]+");

    private ToolAssertions() {}

    static boolean apply(Assertion assertion, List<Providers.Provider> providers) {
        return !assertion.type().matches("latency|cost")
                && providers.stream().anyMatch(provider -> !provider.tools().isEmpty());
    }

    static Value grader(Assertion assertion, List<Providers.Provider> providers) {
        boolean searches = assertion.type().matches("i?contains") && !assertion.isNegated();
        if (VALID_CALL.matcher(assertion.type()).matches()
                && !Tools.common(providers).isEmpty()) {
            return assertion.positive(validCalls(Tools.common(providers)));
        } else if (searches && isFunction(assertion.text(), providers)) {
            return called(assertion.text());
        } else if (searches
                && assertion.type().equals("contains")
                && UNESCAPED.matcher(assertion.text()).matches()) {
            return inTextOrArguments(assertion.text());
        }
        throw assertion.unsupported("would read tool calls as text; use the tool_calls grader");
    }

    private static boolean isFunction(String name, List<Providers.Provider> providers) {
        return providers.stream()
                .flatMap(provider -> provider.tools().stream())
                .anyMatch(function -> function.get("name").text().equals(name));
    }

    /** A grader that wants a call of this function, among any others. */
    private static Value called(String name) {
        return Assertion.grader("tool_calls")
                .put("value", Value.from(List.of(name)))
                .put("allow_extra", true)
                .build();
    }

    /** A grader that wants this text in the reply, or in an argument of one of its calls. */
    private static Value inTextOrArguments(String text) {
        String expression =
                "output.contains(%1$s) || tool_calls.exists(call, call.arguments.exists(name, string(call.arguments[name]).contains(%1$s)))";
        return Assertion.grader("expression")
                .put("expression", expression.formatted(Value.of(text)))
                .build();
    }

    /** A grader that wants at least one call, and each to fit its function's parameters. */
    private static Value.Builder validCalls(List<Value> functions) {
        List<Value> calls = functions.stream()
                .map(function -> Value.object()
                        .put("name", Value.from(Map.of("const", function.get("name"))))
                        .put("arguments", function.get("parameters"))
                        .build())
                .map(properties -> Value.from(Map.of("properties", properties)))
                .toList();
        Value schema = Value.object()
                .put("type", "array")
                .put("minItems", 1)
                .put("items", Value.from(Map.of("anyOf", calls)))
                .build();
        return Assertion.grader("json_schema")
                .put("actual", "/tool_calls")
                .put("schema", ExactAssertions.inDraft7(schema));
    }
}
