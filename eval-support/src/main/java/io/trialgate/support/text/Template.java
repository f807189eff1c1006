package io.trialgate.support.text;

import static com.google.common.base.Preconditions.checkArgument;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Mustache template over a task, with no HTML escaping. It sees {@code input} and, if that is an object, its fields, of
 * which one named {@code input} hides the whole. What
 * it inserts is never read as a template again. Thread-safe.
 */
public final class Template {
    static final String INPUT = "input";
    /** A tag that names something, or changes the delimiters. Other double braces, as in JSON, are only text. */
    private static final Pattern TAG = Pattern.compile("\\{\\{(?:=|[{#^&]?\\s*+[\\p{L}\\w][^{}\":]*+}})");

    private static final Pattern JINJA_STATEMENT = Pattern.compile("\\{%-?\\s*+(?:if|for|set|include|raw)\\b");

    private final com.samskivert.mustache.@Nullable Template compiled;
    private final String text;
    private final TemplateNames names = new TemplateNames();

    private Template(String text, com.samskivert.mustache.@Nullable Template compiled) {
        this.text = text;
        this.compiled = compiled;
        if (compiled == null) {
            names.visitText(text);
        } else {
            compiled.visit(names);
        }
    }

    /**
     * Reads a text. One with no tag in it stands for itself.
     *
     * @throws IllegalArgumentException if it has tags and is no Mustache template
     */
    public static Template compile(String text) {
        return compile(text, Template::textOf);
    }

    /** Like {@link #compile(String)}, with what {@code insert} makes of each value in place of its text. */
    public static Template compile(String text, Function<Value, String> insert) {
        if (!TAG.matcher(text).find()) {
            return new Template(text, null);
        } else if (JINJA_STATEMENT.matcher(text).find()) {
            throw new IllegalArgumentException(
                    "a template is Mustache, which has no {% … %}; write a condition or a loop as {{#name}}…{{/name}}");
        }
        try {
            return new Template(
                    text,
                    Mustache.compiler()
                            .escapeHTML(false)
                            .strictSections(false)
                            .withCollector(new ValueCollector())
                            .withFormatter(
                                    value -> value instanceof Value json ? insert.apply(json) : String.valueOf(value))
                            .compile(text));
        } catch (MustacheException e) {
            throw new IllegalArgumentException("not a Mustache template: " + e.getMessage(), e);
        }
    }

    /**
     * Like {@link #compile(String, Options, String)}, for a grader. The manifest says that the text is filled in, so that
     * verdicts and calibrations of a grader that took it as typed do not count for this one.
     */
    public static Template forGrader(String text, Options options, String key) {
        Template template = compile(text, Template::nonEmptyTextOf, options, key);
        if (!template.isLiteral()) {
            options.describe("filled_in", Value.TRUE);
        }
        return template;
    }

    /** Like {@link #compile(String)}, for the text of an option, at which a mistake is refused. */
    public static Template compile(String text, Options options, String key) {
        return compile(text, Template::textOf, options, key);
    }

    private static Template compile(String text, Function<Value, String> insert, Options options, String key) {
        try {
            return compile(text, insert);
        } catch (IllegalArgumentException e) {
            throw options.refuse(key, key + ": " + e.getMessage());
        }
    }

    /** What a grader's template inserts. Throws an {@link IllegalArgumentException} for an empty field, which would ask for less. */
    public static String nonEmptyTextOf(Value field) {
        checkArgument(
                !field.isAbsent() && !field.text().isBlank(),
                "the template names a field that is empty; fill it in, or put its part in {{#name}}…{{/name}}");
        return textOf(field);
    }

    private static String textOf(Value field) {
        checkArgument(
                field.kind() != Value.Kind.NULL,
                "the template names a field that is null; fill it in, or put its part in {{#name}}…{{/name}}");
        return new Task(field).text();
    }

    /** What a template sees of a task, by name. */
    public static Value variables(Task task) {
        Value.Builder variables = Value.object().put(INPUT, task.input());
        task.input().fields().forEach(variables::put);
        return variables.build();
    }

    /** True if a variable or a section has this name. */
    public boolean names(String name) {
        return names.contains(name);
    }

    /** True if the text has this name in single braces, which make no tag. */
    boolean hasInSingleBraces(String name) {
        return names.isInSingleBraces(name);
    }

    /** True if a part of it may be left out. */
    public boolean hasSections() {
        return names.hasSections();
    }

    /** One of its variables that stands in another text as it is typed, such as <code>{{name}}</code>. */
    public Optional<String> tagIn(String other) {
        return names.tagIn(other, text);
    }

    /** True if the text has no tag, and so is the same for every task. */
    public boolean isLiteral() {
        return compiled == null;
    }

    /** Throws an {@link IllegalArgumentException} if the template names what the input does not have. */
    public String render(Task task) {
        return compiled == null ? text : render(variables(task));
    }

    /** Like {@link #render(Task)}, for a rubric, which must not come out empty. */
    public String renderNonEmpty(Task task) {
        String filled = render(task);
        checkArgument(
                isLiteral() || !filled.isBlank(), "the template comes out empty, since its sections are left out");
        return filled;
    }

    /**
     * Fills it in from the input of a trial that is being graded.
     *
     * @throws Failure the grader's, if the template names what the input does not have
     */
    public String fill(TrialView trial) throws Failure {
        return isLiteral() ? text : fill(new Task(trial.at(Pointer.ROOT.child(INPUT))));
    }

    /** Like {@link #renderNonEmpty}, for a grader: a template that does not fit the task is a grader error. */
    public String fill(Task task) throws Failure {
        try {
            return renderNonEmpty(task);
        } catch (IllegalArgumentException e) {
            throw Failure.grader(String.valueOf(e.getMessage()));
        }
    }

    /** Like {@link #render(Task)}, with the fields of an object as the variables. */
    public String render(Value variables) {
        if (compiled == null) {
            return text;
        }

        try {
            return compiled.execute(variables);
        } catch (MustacheException.Context e) {
            throw new IllegalArgumentException(
                    "the template names '" + e.key + "', which the input does not have; a template sees only"
                            + " {{input}} and its fields. To keep double braces as typed, start it with {{=<% %>=}}",
                    e);
        } catch (MustacheException | UnsupportedOperationException e) {
            throw new IllegalArgumentException("the template cannot be filled in: " + e.getMessage(), e);
        }
    }
}
