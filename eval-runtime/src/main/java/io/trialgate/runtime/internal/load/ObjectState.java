package io.trialgate.runtime.internal.load;

import static java.util.Comparator.comparing;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.trialgate.domain.value.Value;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an object's fields, private ones too, as a world's state. It follows the application's own classes, such as a
 * repository in memory. A field that holds a library's object, such as a clock or a client, is left out.
 */
final class ObjectState {
    private static final List<Class<?>> SCALARS = List.of(
            Value.class,
            CharSequence.class,
            Character.class,
            Boolean.class,
            AtomicBoolean.class,
            Number.class,
            Enum.class,
            TemporalAccessor.class,
            TemporalAmount.class,
            ZoneId.class,
            Date.class,
            UUID.class,
            URI.class,
            Locale.class,
            Currency.class);

    private final Class<?> root;

    /** The objects that are being read, so that a reference back to one of them ends there. */
    private final Set<Object> parents = Sets.newIdentityHashSet();

    private ObjectState(Object root) {
        this.root = root.getClass();
    }

    /** The data of an object, or of a collection of objects together. A name that two of them use gets its class in front. */
    static Value of(Object world) {
        Value.Builder state = Value.object();
        List<Field> all = objects(world).stream()
                .flatMap(object -> new ObjectState(object).fields(object.getClass()))
                .toList();
        for (Object object : objects(world)) {
            new ObjectState(object).read(object).fields().forEach((name, value) -> {
                boolean shared = objects(world).size() > 1
                        && all.stream()
                                        .filter(each -> each.getName().equals(name))
                                        .count()
                                > 1;
                state.put(shared ? object.getClass().getSimpleName() + "." + name : name, value);
            });
        }
        return state.build();
    }

    /** False if all its data is constant, so that whatever its tools change lies elsewhere. */
    static boolean canChange(Object world) {
        return objects(world).stream().anyMatch(object -> new ObjectState(object).hasVariableData(object));
    }

    private static Collection<?> objects(Object world) {
        return world instanceof Collection<?> several ? several : List.of(world);
    }

    private boolean hasVariableData(Object object) {
        return parents.add(object)
                && fields(object.getClass()).anyMatch(field -> {
                    Object value = get(field, object);
                    if (value == null || isConstant(value)) {
                        return !Modifier.isFinal(field.getModifiers());
                    }
                    return (isOwn(value.getClass()) && !(value instanceof Collection || value instanceof Map))
                            ? hasVariableData(value)
                            : !read(value).isMissing();
                });
    }

    /** Missing for what is no data. */
    private Value read(@Nullable Object object) {
        if (object == null || isScalar(object)) {
            return Value.from(object);
        } else if (!parents.add(object)) {
            return Value.MISSING;
        }
        try {
            return readParts(object);
        } finally {
            parents.remove(object);
        }
    }

    private Value readParts(Object object) {
        if (object instanceof Optional<?> optional) {
            return read(optional.orElse(null));
        } else if (object instanceof AtomicReference<?> reference) {
            return read(reference.get());
        } else if (object instanceof Collection<?> items) {
            Stream<Value> values = items.stream().map(this::readItem);
            // A set's order may differ from one object to the next.
            return Value.list((items instanceof Set ? values.sorted(comparing(Value::toString)) : values).toList());
        } else if (object.getClass().isArray()) {
            return Value.list(IntStream.range(0, Array.getLength(object))
                    .mapToObj(index -> readItem(Array.get(object, index)))
                    .toList());
        }
        Value.Builder data = Value.object();
        if (object instanceof Map<?, ?> map) {
            map.forEach((key, value) -> data.put(readItem(key).text(), readItem(value)));
            return data.build();
        }
        fields(object.getClass()).forEach(field -> data.put(field.getName(), read(get(field, object))));
        return data.size() == 0 ? Value.MISSING : data.build();
    }

    /** What a collection holds is data, whoever wrote its class, and keeps its place even if it cannot be read. */
    private Value readItem(@Nullable Object item) {
        Value value = read(item);
        if (item == null || !value.isMissing()) {
            return value;
        } else if (isOwn(item.getClass())) {
            return Value.object().build();
        }
        return Value.from(item);
    }

    private Stream<Field> fields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> each = type; each != null && isOwn(each); each = each.getSuperclass()) {
            fields.addAll(0, List.of(each.getDeclaredFields()));
        }
        return fields.stream()
                .filter(field -> !field.isSynthetic()
                        && !Modifier.isStatic(field.getModifiers())
                        && !Modifier.isTransient(field.getModifiers()));
    }

    /** Whether a class is the application's: a record, or one whose package starts as the root's does, such as com.acme. */
    private boolean isOwn(Class<?> type) {
        return !type.isSynthetic()
                && !type.isArray()
                && type.getClassLoader() != null
                && (type.isRecord() || Iterables.elementsEqual(organisation(type), organisation(root)));
    }

    private static Iterable<String> organisation(Class<?> type) {
        return Iterables.limit(Splitter.on('.').split(type.getPackageName()), 2);
    }

    private static boolean isScalar(Object object) {
        return SCALARS.stream().anyMatch(type -> type.isInstance(object));
    }

    private static boolean isConstant(Object object) {
        return isScalar(object)
                && !(object instanceof Appendable)
                && !object.getClass().getPackageName().equals(AtomicBoolean.class.getPackageName());
    }

    private static @Nullable Object get(Field field, Object object) {
        try {
            field.setAccessible(true);
            return field.get(object);
        } catch (IllegalAccessException | RuntimeException e) {
            throw new IllegalArgumentException(
                    "cannot read " + field + "; say what the world's state is with World.state(…)", e);
        }
    }
}
