package io.trialgate.grader.deterministic;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.transcript.CallReader;
import io.trialgate.support.transcript.Transcript;
import java.util.ArrayList;
import java.util.List;

/**
 * A tool call, as it is compared.
 *
 * @param arguments missing for an expectation that names only the tool
 */
record ComparedCall(String name, Value arguments) {
    /** Reads a tool's name, or a call in any spelling. Its arguments may stand under {@code argumentsKey}. */
    static ComparedCall expected(Value item, String argumentsKey) throws Failure {
        Value written = item.isText() ? Value.object().put("name", item).build() : renamed(item, argumentsKey);
        Part.ToolCall call;
        try {
            call = CallReader.call(written);
        } catch (IllegalArgumentException e) {
            throw AnswerKeys.unusable("a call with a name and '" + argumentsKey + "' (or set arguments_key)", item);
        }
        if (call.arguments().isMissing()) {
            return new ComparedCall(call.name(), Value.MISSING);
        }
        Value arguments = CallReader.parsedArguments(call);
        if (!arguments.isObject()) {
            throw AnswerKeys.unusable("an object of arguments", call.arguments());
        }
        return new ComparedCall(call.name(), arguments);
    }

    private static Value renamed(Value call, String argumentsKey) {
        Value arguments = (call.get("function").isObject() ? call.get("function") : call).get(argumentsKey);
        return arguments.isMissing() || argumentsKey.equals("arguments")
                ? call
                : call.toBuilder().put("arguments", arguments).build();
    }

    /** The successful calls in a conversation or a provider's reply, or among calls in any spelling. */
    static List<ComparedCall> successful(Value written) {
        List<ComparedCall> calls = new ArrayList<>();
        if (Transcript.isChat(written)) {
            for (ToolCall call : Transcript.read(written, null).toolCalls()) {
                if (call.succeeded()) {
                    calls.add(new ComparedCall(call.name(), call.arguments()));
                }
            }
            return calls;
        }
        for (Value item : written.oneOrMany()) {
            Part.ToolCall call = CallReader.call(item);
            if (!call.failed()) {
                calls.add(new ComparedCall(call.name(), CallReader.parsedArguments(call)));
            }
        }
        return calls;
    }

    /** Like {@link #expected}, for a call that lists each argument's allowed values. It may also be {@code {NAME: ARGUMENTS}}. */
    static ComparedCall withAlternatives(Value item, String argumentsKey) throws Failure {
        String key =
                item.fields().size() == 1 ? item.fields().keySet().iterator().next() : "";
        boolean keyedByName =
                item.get(key).isObject() && !item.get(key).get("name").isText();
        ComparedCall call = keyedByName ? new ComparedCall(key, item.get(key)) : expected(item, argumentsKey);
        Alternatives.requireListed(call.arguments);
        return call;
    }

    String show() {
        return Words.shorten(name, 64) + (arguments.isMissing() ? "" : "(" + Reasons.show(arguments) + ")");
    }
}
