package io.trialgate.support.text;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A JSON value whose texts are each a {@link Template}. What is filled in stays within its text. Thread-safe. */
public final class ValueTemplate {
    private final Value written;
    private final Map<String, Template> templates = new LinkedHashMap<>();

    /** {@code compile} reads each of the value's texts. */
    public ValueTemplate(Value written, Function<String, Template> compile) {
        this.written = written;
        var unused = written.mapTexts(text -> {
            templates.computeIfAbsent(text, compile);
            return text;
        });
    }

    public Value written() {
        return written;
    }

    public List<Template> templates() {
        return List.copyOf(templates.values());
    }

    /** True if no text has a tag. */
    public boolean isLiteral() {
        return templates.values().stream().allMatch(Template::isLiteral);
    }

    /** One of its variables that stands in this text as it is typed. */
    public Optional<String> tagIn(String text) {
        return templates.values().stream()
                .flatMap(each -> each.tagIn(text).stream())
                .findFirst();
    }

    /** Throws an {@link IllegalArgumentException} if a text names what the input does not have. */
    public Value render(Task task) {
        return written.mapTexts(text -> requireNonNull(templates.get(text)).render(task));
    }
}
