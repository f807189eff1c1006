package io.trialgate.ports;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A Mustache template over a task, with no escaping. It sees {@code input} and, if that is an object, its fields. What
 * it inserts is never read as a template again. Thread-safe.
 */
public final class Template {
    private final com.samskivert.mustache.Template compiled;

    private Template(com.samskivert.mustache.Template compiled) {
        this.compiled = compiled;
    }

    /** Throws an {@link IllegalArgumentException} if the text is no template. */
    public static Template compile(String text) {
        try {
            return new Template(Mustache.compiler()
                    .escapeHTML(false)
                    .strictSections(false)
                    .withCollector(new ValueCollector())
                    .withFormatter(value -> value instanceof Value json ? new Task(json).text() : String.valueOf(value))
                    .compile(text));
        } catch (MustacheException e) {
            throw new IllegalArgumentException("not a Mustache template: " + e.getMessage(), e);
        }
    }

    /** Throws an {@link IllegalArgumentException} if the template names what the input does not have. */
    public String render(Task task) {
        return render(task, Value.MISSING);
    }

    /** Also sees the fields of {@code more}, which hide the input's fields of the same names. */
    public String render(Task task, Value more) {
        Value.Builder variables = task.input().toBuilder().put("input", task.input());
        more.fields().forEach(variables::put);
        try {
            return compiled.execute(variables.build());
        } catch (MustacheException.Context e) {
            throw new IllegalArgumentException(
                    "the template names '" + e.key + "', which the input does not have; a target sees only"
                            + " {{input}} and its fields",
                    e);
        } catch (MustacheException | UnsupportedOperationException e) {
            throw new IllegalArgumentException("the template cannot be filled in: " + e.getMessage(), e);
        }
    }

    /** Looks names up in values alone, so that a template reaches no Java method. */
    private static final class ValueCollector implements Mustache.Collector {
        @Override
        public @Nullable Iterator<?> toIterator(Object value) {
            if (!(value instanceof Value json)) {
                return null;
            }
            boolean falsy = json.isAbsent() || json.equals(Value.FALSE) || json.equals(Value.of(""));
            return falsy ? Collections.emptyIterator() : json.oneOrMany().iterator();
        }

        @Override
        public Mustache.VariableFetcher createFetcher(Object context, String name) {
            return (parent, key) -> {
                Value found = parent instanceof Value json ? Pointer.step(json, key) : Value.MISSING;
                return found.isMissing() ? com.samskivert.mustache.Template.NO_FETCHER_FOUND : found;
            };
        }

        @Override
        public <K, V> Map<K, V> createFetcherCache() {
            return new ConcurrentHashMap<>();
        }
    }
}
