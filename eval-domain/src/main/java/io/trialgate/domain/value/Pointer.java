package io.trialgate.domain.value;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.stream.Stream;

/** A JSON Pointer (RFC 6901), as its unescaped steps. */
public record Pointer(List<String> steps) {
    public static final Pointer ROOT = new Pointer(List.of());

    public Pointer {
        steps = List.copyOf(steps);
    }

    /** Reads a pointer, which is empty or starts with a slash. */
    public static Pointer parse(String text) {
        checkArgument(
                text.isEmpty() || text.startsWith("/"), "a JSON Pointer starts with '/', and '%s' does not", text);
        return new Pointer(Splitter.on('/')
                .splitToStream(text)
                .skip(1)
                .map(step -> step.replace("~1", "/").replace("~0", "~"))
                .toList());
    }

    /** One step down: a list's item or an object's field. */
    public static Value step(Value parent, String step) {
        return parent.isList() ? parent.get(requireNonNullElse(Ints.tryParse(step), -1)) : parent.get(step);
    }

    public Value find(Value root) {
        Value found = root;
        for (String step : steps) {
            found = step(found, step);
        }
        return found;
    }

    public Pointer child(String step) {
        return new Pointer(Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    @Override
    public String toString() {
        return steps.stream()
                .map(step -> "/" + step.replace("~", "~0").replace("/", "~1"))
                .collect(joining());
    }
}
