package io.trialgate.runtime.internal.load;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Comparator.comparing;

import com.google.common.base.Splitter;
import com.google.common.collect.Multimap;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import io.trialgate.domain.privacy.Secrets;
import io.trialgate.domain.value.Value;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Currency;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an object's fields, private ones too, as a world's state. It follows the application's own classes, such as a
 * repository in memory. A field that holds a library's object, such as a clock or a client, is left out.
 */
public final class ObjectState {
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
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class,
            URI.class,
            Locale.class,
            Currency.class);

    /** Holders of data that can change, and that their toString shows whole. */
    private static final List<Class<?>> READ_AS_TEXT =
            List.of(BitSet.class, StringWriter.class, AtomicIntegerArray.class, AtomicLongArray.class);

    /** An object is read once for each path to it, and objects that refer to each other have very many. */
    private static final int MAX_OBJECTS = 1_000_000;

    private static final int MAX_DEPTH = 100;
    private static final String CURE = "say what the world's state is with World.state(…)";

    private final Class<?> root;

    /** The objects that are being read, so that a reference back to one of them ends there. */
    private final Set<Object> parents = Sets.newIdentityHashSet();

    private int objectsRead;

    private ObjectState(Object root) {
        this.root = root.getClass();
    }

    /** The data of an object, or of a collection of objects together. A name that two of them use gets its class in front. */
    static Value of(Object world) {
        Map<String, Value> state = new LinkedHashMap<>();
        List<Field> all = objects(world).stream()
                .flatMap(object -> new ObjectState(object).fields(object.getClass()))
                .toList();
        for (Object object : objects(world)) {
            Value data = new ObjectState(object).read(object, true);
            if (!data.isObject()) {
                add(state, object.getClass().getSimpleName(), data);
            }
            data.fields().forEach((name, value) -> {
                boolean shared = objects(world).size() > 1
                        && all.stream()
                                        .filter(each -> each.getName().equals(name))
                                        .count()
                                > 1;
                add(state, shared ? object.getClass().getSimpleName() + "." + name : name, value);
            });
        }
        return Value.from(state);
    }

    /** False if all its data is constant, so that whatever its tools change lies elsewhere. */
    static boolean canChange(Object world) {
        return objects(world).stream().anyMatch(object -> new ObjectState(object).hasVariableData(object));
    }

    /** True for what attempts can share, since no tool can change it: a number, a text, or an empty collection such as {@code List.of()}. */
    public static boolean isShareable(Object object) {
        return isConstant(object)
                || Stream.of(List.of(), Set.of(), Map.of(), Collections.emptyList(), Collections.emptyMap())
                        .anyMatch(empty -> empty.getClass() == object.getClass() && empty.equals(object));
    }

    /** A name that is taken gets a number, since a change to data that was overwritten here would never be seen. */
    private static void add(Map<String, Value> data, String name, Value value) {
        String free = name;
        for (int number = 2; !value.isMissing() && data.putIfAbsent(free, value) != null; number++) {
            free = name + "#" + number;
        }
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
                            : !read(value, false).isMissing();
                });
    }

    /**
     * Missing for what is no data.
     *
     * @param fixed true if only final fields lead to the object, so that no tool can have put it there
     */
    private Value read(@Nullable Object object, boolean fixed) {
        if (object != null && isReadAsText(object)) {
            return Value.of(object.toString());
        } else if (object == null || isScalar(object)) {
            return Value.from(object);
        } else if (!parents.add(object)) {
            return Value.MISSING;
        }
        checkArgument(
                ++objectsRead <= MAX_OBJECTS && parents.size() <= MAX_DEPTH,
                "the world's objects are too many, or too closely linked, to be read; %s",
                CURE);
        try {
            return readParts(object, fixed);
        } finally {
            parents.remove(object);
        }
    }

    private Value readParts(Object object, boolean fixed) {
        if (object instanceof Optional<?> optional) {
            return read(optional.orElse(null), fixed);
        } else if (object instanceof AtomicReference<?> reference) {
            return read(reference.get(), false);
        } else if (object instanceof Multimap<?, ?> multimap) {
            return read(multimap.asMap(), false);
        } else if (object instanceof Table<?, ?, ?> table) {
            return read(table.rowMap(), false);
        } else if (object instanceof Collection<?> items) {
            Stream<Value> values = items.stream().map(this::readItem);
            // A set's order may differ from one object to the next.
            return Value.list((items instanceof Set ? values.sorted(comparing(Value::toString)) : values).toList());
        } else if (object.getClass().isArray()) {
            return Value.list(IntStream.range(0, Array.getLength(object))
                    .mapToObj(index -> readItem(Array.get(object, index)))
                    .toList());
        }
        Map<String, Value> data = new LinkedHashMap<>();
        if (object instanceof Map<?, ?> map) {
            map.forEach((key, value) -> add(data, readItem(key).text(), readItem(value)));
            return Value.from(data);
        }
        fields(object.getClass()).forEach(field -> {
            Object value = get(field, object);
            boolean staysFixed = fixed && Modifier.isFinal(field.getModifiers());
            if (!(staysFixed && value instanceof String text && isCredential(field.getName(), text))) {
                add(data, field.getName(), read(value, staysFixed));
            }
        });
        return data.isEmpty() ? Value.MISSING : Value.from(data);
    }

    /** The key that an object was made with is no state, and must not be stored with a run. */
    private static boolean isCredential(String name, String text) {
        return Secrets.find(name + "=" + text).stream()
                .anyMatch(match -> match.kind().isCredential());
    }

    /** What a collection holds is data, whoever wrote its class, and keeps its place even if it cannot be read. */
    private Value readItem(@Nullable Object item) {
        Value value = read(item, false);
        if (item == null || !value.isMissing()) {
            return value;
        } else if (isOwn(item.getClass())) {
            return Value.object().build();
        }
        try {
            return Value.from(item);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(e.getMessage() + "; make its field transient, or " + CURE, e);
        }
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

    /**
     * Whether a class is the application's: a record, or one whose package starts as the root's does, such as com.acme. A
     * generated proxy, which has $$ in its name, is not: its fields are not those of the object behind it.
     */
    private boolean isOwn(Class<?> type) {
        return !type.isSynthetic()
                && !type.isArray()
                && type.getClassLoader() != null
                && !type.getName().contains("$$")
                && (type.isRecord() || startsLikeRoot(type));
    }

    private boolean startsLikeRoot(Class<?> type) {
        List<String> names = Splitter.on('.').splitToList(type.getPackageName());
        List<String> rootNames = Splitter.on('.').splitToList(root.getPackageName());
        int compared = Math.min(2, Math.min(names.size(), rootNames.size()));
        return names.subList(0, compared).equals(rootNames.subList(0, compared));
    }

    private static boolean isReadAsText(Object object) {
        return ((object instanceof Double || object instanceof Float)
                        && !Double.isFinite(((Number) object).doubleValue()))
                || READ_AS_TEXT.stream().anyMatch(type -> type.isInstance(object));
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
            throw new IllegalArgumentException("cannot read " + field + "; " + CURE, e);
        }
    }
}
