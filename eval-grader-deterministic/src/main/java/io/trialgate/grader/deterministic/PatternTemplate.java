package io.trialgate.grader.deterministic;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Task;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.TrialView;
import io.trialgate.support.text.BoundedPattern;
import io.trialgate.support.text.Template;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A regular expression that may name the input's fields, each of which then matches only its own text. Thread-safe. */
final class PatternTemplate {
    private static final Task NO_TASK = new Task(Value.MISSING);

    private final Function<Task, BoundedPattern> patterns;
    private final boolean literal;

    private PatternTemplate(Function<Task, BoundedPattern> patterns, boolean literal) {
        this.patterns = patterns;
        this.literal = literal;
    }

    /** A tag is an error in a regular expression, so a text that is valid as it stands is no template. */
    static PatternTemplate compile(String text) {
        try {
            BoundedPattern pattern = BoundedPattern.compile(text);
            return new PatternTemplate(task -> pattern, true);
        } catch (IllegalArgumentException notAPattern) {
            Template template = Template.compile(text, PatternTemplate::quoted);
            if (template.isLiteral()) {
                throw notAPattern;
            }
            return new PatternTemplate(task -> filled(template, task), false);
        }
    }

    private static BoundedPattern filled(Template template, Task task) {
        BoundedPattern pattern = BoundedPattern.compile(template.render(task));
        try {
            checkArgument(
                    !(template.hasSections() && pattern.isFoundIn("") && pattern.isFoundIn("\0")),
                    "with this input's sections, the pattern would match anything");
        } catch (Failure tooSlow) {
            throw new IllegalArgumentException(tooSlow.getMessage(), tooSlow);
        }
        return pattern;
    }

    boolean isLiteral() {
        return literal;
    }

    /** Throws an {@link IllegalArgumentException} if a field is missing or empty, or the result is no regular expression. */
    BoundedPattern render(Task task) {
        return patterns.apply(task);
    }

    /** Like {@link #render}, for a trial that is being graded. */
    BoundedPattern fill(TrialView trial) throws Failure {
        try {
            return render(literal ? NO_TASK : new Task(trial.at(Pointer.ROOT.child("input"))));
        } catch (IllegalArgumentException e) {
            throw Failure.grader(String.valueOf(e.getMessage()));
        }
    }

    /** A group, so that a quantifier after the tag applies to all of it. */
    private static String quoted(Value field) {
        checkArgument(
                !field.isList() && !field.isObject(),
                "the pattern names a list or an object, and would match only its JSON; name one field, or loop with {{#name}}{{.}}{{/name}}");
        return "(?:" + Pattern.quote(Template.nonEmptyTextOf(field)) + ")";
    }
}
