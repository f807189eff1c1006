package io.trialgate.domain;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.stream.Stream;

/**
 * One scripted message from the user.
 *
 * @param expected the answer key for the reply to it; missing if there is none
 * @param graders they grade the reply to it
 */
public record Turn(Value input, Value expected, List<Spec> graders) {
    private static final List<String> KEYS = List.of("input", "expected", "graders");

    public Turn {
        checkArgument(!input.isAbsent() && !(input.isText() && input.text().isBlank()), "a turn needs an input");
        expected = expected.isAbsent() ? Value.MISSING : expected;
        graders = List.copyOf(graders);
    }

    /** A turn whose reply is not graded by itself. The input is anything that {@link Value#from} takes. */
    public static Turn of(Object input) {
        return new Turn(Value.from(input), Value.MISSING, List.of());
    }

    /** A copy with an answer key for its reply. */
    public Turn expecting(Object key) {
        return new Turn(input, Value.from(key), graders);
    }

    /** A copy with one more grader of its reply. */
    public Turn grader(Spec grader) {
        return new Turn(
                input,
                expected,
                Stream.concat(graders.stream(), Stream.of(grader)).toList());
    }

    /** Reads a text, or {@code {input, expected, graders}}. Throws {@link IllegalArgumentException}. */
    public static Turn from(Spec written) {
        if (!written.value().isObject()) {
            checkArgument(
                    !written.value().isList() || Message.isChat(written.value()),
                    "expected a text, found a list; write each message as a turn of its own");
            return new Turn(asTyped(written), Value.MISSING, List.of());
        }
        for (String key : written.value().fields().keySet()) {
            checkArgument(
                    KEYS.contains(key),
                    "%s. An input's own fields go inside it, as in {input: {input: Hello, customer: 7}}",
                    Words.unknown("key of a turn", key, KEYS));
        }
        return new Turn(
                asTyped(written.get("input")),
                asTyped(written.get("expected")),
                written.get("graders").oneOrMany());
    }

    /** The turn as {@link #from} reads it. */
    public Value toValue() {
        return input.isText() && expected.isMissing() && graders.isEmpty()
                ? input
                : Value.object()
                        .put("input", input)
                        .put("expected", expected)
                        .put(
                                "graders",
                                graders.isEmpty() ? Value.MISSING : Value.list(Lists.transform(graders, Spec::value)))
                        .build();
    }

    /** A scalar that YAML would respell, such as 007, stays the text that was typed. */
    private static Value asTyped(Spec written) {
        Value value = written.value();
        return value.isAbsent() || written.text().equals(value.text()) ? value : Value.of(written.text());
    }
}
