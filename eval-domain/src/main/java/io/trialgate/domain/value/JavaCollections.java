package io.trialgate.domain.value;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Comparator.comparing;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts collections and maps so that nothing is lost, and every JVM gets the same value and so the same digest. */
final class JavaCollections {
    private JavaCollections() {}

    static Value toList(Collection<?> items) {
        Stream<Value> values = items.stream().map(Value::from);
        boolean unordered = items instanceof Set && !items.spliterator().hasCharacteristics(Spliterator.ORDERED);
        return Value.list((unordered ? values.sorted(comparing(Value::toString)) : values).toList());
    }

    static Value toObject(Map<?, ?> map) {
        Value.Builder object = Value.object();
        map.forEach((key, item) -> {
            int before = object.size();
            Value value = Value.from(item);
            object.put(nameOf(key), value);
            checkArgument(value.isMissing() || object.size() > before, "a map has two keys that are the same as text");
        });
        return object.build();
    }

    private static String nameOf(@Nullable Object key) {
        if (key == null || key instanceof CharSequence) {
            return String.valueOf(key);
        } else if (key instanceof Enum) {
            return Value.from(key).text();
        }
        String name = key.toString();
        checkArgument(
                !name.endsWith("@" + Integer.toHexString(key.hashCode())),
                "a %s cannot be a map's key, as it has no toString of its own",
                key.getClass().getName());
        return name;
    }
}
