package io.trialgate.support.grading;

import com.google.common.collect.Lists;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import io.trialgate.support.json.Json;
import io.trialgate.support.text.BoundedPattern;
import io.trialgate.support.text.Template;
import io.trialgate.support.text.ValueTemplate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a grader finds its actual value and its answer key.
 *
 * @param literal the answer key itself, or missing
 * @param template the literal, if it names the input's fields
 */
record GradedValues(
        Pointer actualAt,
        @Nullable BoundedPattern extract,
        Pointer expectedAt,
        Value literal,
        @Nullable ValueTemplate template,
        boolean allowFence,
        boolean negated,
        boolean mayQuote) {
    private static final Pointer OUTPUT = Pointer.parse("/output");
    private static final Pointer EXPECTED = Pointer.parse("/expected");

    static GradedValues read(Options options, GraderProvider provider) {
        if (options.has("value") && options.has("expected")) {
            options.problem("value", "give 'value' or 'expected', not both");
        }
        Value literal = asTyped(options.spec("value"));
        options.describe("value", literal);
        if (literal.kind() == Value.Kind.NULL
                || (literal.isText() && literal.text().isEmpty())) {
            options.problem("value", "'value' is empty");
        }
        return new GradedValues(
                pointer(options, "actual", provider.usualActual()),
                options.parsed("extract", BoundedPattern::compile).orElse(null),
                pointer(options, "expected", EXPECTED),
                literal,
                templateOf(literal, options),
                options.flag("allow_fence", false),
                options.flag("negate", false),
                provider.mayQuote());
    }

    private static @Nullable ValueTemplate templateOf(Value literal, Options options) {
        ValueTemplate template = new ValueTemplate(literal, text -> Template.forGrader(text, options, "value"));
        return template.isLiteral() ? null : template;
    }

    /** A scalar that YAML would respell, such as 007, stays the text that was typed. */
    private static Value asTyped(Spec written) {
        Value value = written.value();
        if (value.isList()) {
            return Value.list(
                    written.oneOrMany().stream().map(GradedValues::asTyped).toList());
        }
        return value.isAbsent() || written.text().equals(value.text()) ? value : Value.of(written.text());
    }

    boolean pointIntoState() {
        return actualAt.steps().get(0).equals("state")
                || expectedAt.steps().get(0).equals("state");
    }

    boolean isWithinAPart() {
        return extract == null && actualAt.steps().size() > 1;
    }

    boolean isOnOutputField() {
        return isWithinAPart() && actualAt.steps().get(0).equals("output");
    }

    private static Pointer pointer(Options options, String key, Pointer usual) {
        Pointer pointer = options.parsed(key, GradedValues::parse).orElse(usual);
        if (pointer.steps().equals(usual.steps())) {
            options.describe(key, Value.MISSING);
        }
        return pointer;
    }

    private static Pointer parse(String text) {
        if (!text.startsWith("/")) {
            throw new IllegalArgumentException("expected a pointer such as /output/total, found " + Words.quote(text)
                    + "; a literal answer goes under 'value'");
        }
        Pointer pointer = Pointer.parse(text);
        if (!TrialView.PARTS.contains(pointer.steps().get(0))) {
            throw new IllegalArgumentException(
                    Words.unknown("part of a trial", pointer.steps().get(0), TrialView.PARTS));
        }
        return pointer;
    }

    Value actual(GradingInput input) throws Failure {
        Value found = input.at(actualAt, allowFence);
        if (found.isAbsent()) {
            Value output = isOnOutputField() ? input.at(OUTPUT, allowFence) : Value.MISSING;
            throw Failure.unreadable("expected a value at " + actualAt + ", found none"
                    + (output.isText() && input.isNotJson(output.text()) ? ": the output is not JSON" : ""));
        }
        if (extract == null) {
            return found;
        }
        return Value.of(extract.lastGroup(String.join("\n\n", textsOf(found)))
                .orElseThrow(() -> Failure.unreadable(
                        "expected a match of " + extract + " to extract, found none" + quote(" in ", found))));
    }

    /** Replies are searched as they were said, since their JSON escapes quotes and line ends. */
    List<String> textsOf(Value actual) {
        return actual.isList() && actualAt.steps().equals(List.of("replies"))
                ? Lists.transform(actual.items(), Value::text)
                : List.of(actual.text());
    }

    /** The same, and for a negated grader the texts inside JSON too, since escapes such as a backslash and u hide what is forbidden. */
    List<String> searchedTexts(Value actual) {
        List<String> texts = textsOf(actual);
        if (!negated || texts.stream().noneMatch(text -> text.contains("\\"))) {
            return texts;
        }
        return Stream.concat(texts.stream(), texts.stream().flatMap(GradedValues::unescaped))
                .toList();
    }

    private static Stream<String> unescaped(String text) {
        try {
            return Json.parse(Json.unfenced(text)).texts();
        } catch (Json.MalformedException notJson) {
            return Stream.empty();
        }
    }

    /** The end of a reason that shows what was graded; empty where that must not be shown. */
    String quote(String lead, Value found) {
        return mayQuote && !found.isAbsent() ? lead + Words.quote(found.text()) : "";
    }

    Value expected(GradingInput input) throws Failure {
        if (!literal.isMissing() && template == null) {
            return literal;
        }
        Value key = template == null ? input.at(expectedAt) : filled(template, input.task());
        if (key.isAbsent() || (key.isText() && key.text().isBlank())) {
            throw Failure.grader("the answer key " + (literal.isMissing() ? "at " + expectedAt : literal) + " is "
                    + (key.isAbsent() ? "missing" : "empty"));
        }
        return key;
    }

    private static Value filled(ValueTemplate template, Task task) throws Failure {
        try {
            return render(template, task);
        } catch (IllegalArgumentException e) {
            throw Failure.grader(String.valueOf(e.getMessage()));
        }
    }

    /** Throws an {@link IllegalArgumentException} if the literal names what this task's input does not have. */
    void check(Task task) {
        if (template != null) {
            var unused = render(template, task);
        }
    }

    /** An input that holds the same tag may be asking for a placeholder to be kept, which the filled-in key would not test. */
    private static Value render(ValueTemplate template, Task task) {
        template.tagIn(task.input().text()).ifPresent(tag -> {
            throw new IllegalArgumentException(
                    "both 'value' and the input hold " + tag + ", so it is unclear whether it is filled in;"
                            + " to keep it as typed, start 'value' with {{=<% %>=}}, and to fill it in, write it as {{&name}}");
        });
        return template.render(task);
    }

    /** A tag of the literal that stands unfilled in what is graded. */
    Optional<String> unfilledTagIn(TrialView trial) throws Failure {
        return template == null
                ? Optional.empty()
                : template.tagIn(trial.actual().text());
    }
}
