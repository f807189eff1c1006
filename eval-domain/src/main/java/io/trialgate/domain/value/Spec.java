package io.trialgate.domain.value;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Configuration as it was written: a value whose parts know their file and line. It describes a grader, a target or a
 * whole eval, whether it came from a file or from Java. Specs are equal when their values are.
 */
public class Spec {
    private final Value value;
    private final Location location;
    private final Map<String, Spec> fields;
    private final List<Spec> items;
    private final @Nullable String typed;

    private Spec(Value value, Location location, Map<String, Spec> fields, List<Spec> items, @Nullable String typed) {
        this.value = value;
        this.location = location;
        this.fields = fields;
        this.items = items;
        this.typed = typed;
    }

    /** A copy, for a subclass that gives a type's options their own methods. */
    protected Spec(Spec original) {
        this(original.value, original.location, original.fields, original.items, original.typed);
    }

    /** An adapter of this type with no options yet; add them with {@link #with}. */
    public static Spec type(String type) {
        return of(Value.object().put("type", type).build(), Location.NONE);
    }

    /** A value whose parts all have one location. */
    public static Spec of(Value value, Location location) {
        return new Spec(value, location, Map.of(), List.of(), null);
    }

    /** An unquoted scalar, which keeps its spelling: {@code 1e3} is a number, and also that text. */
    public static Spec plain(Value value, String typed, Location location) {
        return new Spec(value, location, Map.of(), List.of(), typed);
    }

    public static Spec object(Map<String, Spec> fields, Location location) {
        Value.Builder object = Value.object();
        fields.forEach((key, field) -> object.put(key, field.value));
        return new Spec(object.build(), location, Map.copyOf(fields), List.of(), null);
    }

    public static Spec list(List<Spec> items, Location location) {
        return new Spec(
                Value.list(items.stream().map(Spec::value).toList()), location, Map.of(), List.copyOf(items), null);
    }

    public final Value value() {
        return value;
    }

    public final Location location() {
        return location;
    }

    /** The value as text, spelt as it was typed. */
    public final String text() {
        return typed != null ? typed : value.text();
    }

    /** A field; if there is none, a missing value at this location. */
    public final Spec get(String key) {
        Spec field = fields.get(key);
        return field != null ? field : of(value.get(key), location);
    }

    /** A list's items, nothing if the value is absent, and otherwise this spec alone. */
    public final List<Spec> oneOrMany() {
        if (!value.isList()) {
            return value.isAbsent() ? List.of() : List.of(this);
        }
        return items.isEmpty()
                ? value.items().stream().map(item -> of(item, location)).toList()
                : items;
    }

    /** A bare word stands for an adapter of that type with no options. Any other spec is returned as it is. */
    public final Spec asBlock() {
        return value.isText() ? object(Map.of("type", this), location) : this;
    }

    /** A copy with one field set to a spec, or to anything that {@link Value#from} takes. */
    public Spec with(String key, Object field) {
        Map<String, Spec> changed = new LinkedHashMap<>();
        value.fields().keySet().forEach(existing -> changed.put(existing, get(existing)));
        changed.put(key, part(field));
        return object(changed, location);
    }

    /** A list of {@link #oneOrMany these items} and one more: a spec, or anything that {@link Value#from} takes. */
    public final Spec plus(Object item) {
        return list(Stream.concat(oneOrMany().stream(), Stream.of(part(item))).toList(), location);
    }

    private Spec part(Object given) {
        return given instanceof Spec spec ? spec : of(Value.from(given), location);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Spec that && value.equals(that.value);
    }

    @Override
    public final int hashCode() {
        return value.hashCode();
    }

    @Override
    public final String toString() {
        return value.toString();
    }
}
