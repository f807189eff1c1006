package io.trialgate.domain.value;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.primitives.Primitives;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Immutable JSON-shaped data with exact numbers. Two values are equal when they are the same JSON: key order is free
 * and 1 equals 1.0. Look-ups never return null; what is not there is {@link #MISSING}.
 */
public final class Value {
    /** What a value is. */
    public enum Kind {
        MISSING,
        NULL,
        BOOLEAN,
        NUMBER,
        TEXT,
        LIST,
        OBJECT
    }

    public static final Value MISSING = new Value(Kind.MISSING, "");
    public static final Value NULL = new Value(Kind.NULL, "null");
    public static final Value TRUE = new Value(Kind.BOOLEAN, true);
    public static final Value FALSE = new Value(Kind.BOOLEAN, false);

    private static final int MAX_PLAIN_NUMBER_LENGTH = 400;

    private final Kind kind;
    private final Object content;

    private Value(Kind kind, Object content) {
        this.kind = kind;
        this.content = content;
    }

    /** A text. */
    public static Value of(String text) {
        return new Value(Kind.TEXT, requireNonNull(text));
    }

    /** True or false. */
    public static Value of(boolean flag) {
        return flag ? TRUE : FALSE;
    }

    /** A whole number. */
    public static Value of(long number) {
        return of(BigDecimal.valueOf(number));
    }

    /** The shortest decimal that names this double, which must be finite. */
    public static Value of(double number) {
        checkArgument(Double.isFinite(number), "JSON has no %s", number);
        return of(BigDecimal.valueOf(number));
    }

    /** A number, with all its digits. */
    public static Value of(BigDecimal number) {
        return new Value(Kind.NUMBER, requireNonNull(number));
    }

    /** A list of these items. */
    public static Value list(List<Value> items) {
        return new Value(Kind.LIST, List.copyOf(items));
    }

    /** Starts an object. */
    public static Builder object() {
        return new Builder();
    }

    /**
     * Converts Java data: text, numbers, booleans, null, collections and maps; and records, beans, enums, arrays and {@code java.time}
     * values, as Jackson writes them. A set with no order of its own, such as {@code Set.of(…)}, becomes a sorted list.
     *
     * @throws IllegalArgumentException for what is no data, such as a future or an object with no properties
     */
    public static Value from(@Nullable Object plain) {
        if (plain == null) {
            return NULL;
        } else if (plain instanceof Value value) {
            return value;
        } else if (plain instanceof CharSequence text) {
            return of(text.toString());
        } else if (plain instanceof Boolean flag) {
            return of(flag.booleanValue());
        } else if (plain instanceof Number number) {
            return of(number instanceof BigDecimal exact ? exact : new BigDecimal(number.toString()));
        } else if (plain instanceof Collection<?> items) {
            return JavaCollections.toList(items);
        } else if (plain instanceof Map<?, ?> map) {
            return JavaCollections.toObject(map);
        }
        return Converters.installed().toValue(plain);
    }

    /**
     * This value as a record, a bean, an enum or any other type that Jackson reads. Text that holds a JSON object or list is read as that.
     *
     * @throws IllegalArgumentException if it is absent or does not fit, as when it has a field that the type lacks
     */
    public <T> T as(Class<T> type) {
        return Primitives.wrap(type).cast(convert(type));
    }

    /** This list, with each item as {@link #as} gives it. */
    public <T> List<T> asListOf(Class<T> type) {
        return Stream.of((Object[]) convert(Primitives.wrap(type).arrayType()))
                .map(Primitives.wrap(type)::cast)
                .toList();
    }

    private Object convert(Class<?> type) {
        Object converted = isAbsent() ? null : Converters.installed().fromValue(this, type);
        if (converted == null) {
            throw new IllegalArgumentException("expected " + type.getSimpleName() + ", found nothing");
        }
        return converted;
    }

    /** Which kind of JSON it is, if it is there at all. */
    public Kind kind() {
        return kind;
    }

    /** True if it is not there, which is not the same as null. */
    public boolean isMissing() {
        return kind == Kind.MISSING;
    }

    /** Missing or null. */
    public boolean isAbsent() {
        return kind == Kind.MISSING || kind == Kind.NULL;
    }

    /** True for a text, even one that holds JSON. */
    public boolean isText() {
        return kind == Kind.TEXT;
    }

    /** True for a number, and not for a text that spells one. */
    public boolean isNumber() {
        return kind == Kind.NUMBER;
    }

    /** True for a list. */
    public boolean isList() {
        return kind == Kind.LIST;
    }

    /** True for an object. */
    public boolean isObject() {
        return kind == Kind.OBJECT;
    }

    /** True only for the boolean true. */
    public boolean isTrue() {
        return kind == Kind.BOOLEAN && (Boolean) content;
    }

    /** Text as it is, a number with the decimals it was given, nothing if missing, and canonical JSON otherwise. */
    public String text() {
        if (content instanceof String text) {
            return text;
        }
        return content instanceof BigDecimal number && Math.abs((long) number.scale()) <= MAX_PLAIN_NUMBER_LENGTH
                ? number.toPlainString()
                : toString();
    }

    /** The number; only for {@link Kind#NUMBER}. */
    public BigDecimal number() {
        checkState(kind == Kind.NUMBER, "expected a number, found %s", kind);
        return (BigDecimal) content;
    }

    /** A list's items; empty for anything else. */
    @SuppressWarnings("unchecked")
    public List<Value> items() {
        return kind == Kind.LIST ? (List<Value>) content : List.of();
    }

    /** True for a list with no items, or an object with no fields. */
    public boolean isEmptyContainer() {
        return isList() ? items().isEmpty() : isObject() && fields().isEmpty();
    }

    /** Every text in it, at any depth. */
    public Stream<String> texts() {
        return isText()
                ? Stream.of(text())
                : (isList() ? items() : fields().values()).stream().flatMap(Value::texts);
    }

    /** A list's items, nothing if absent, and otherwise this value alone. */
    public List<Value> oneOrMany() {
        return isList() || isAbsent() ? items() : List.of(this);
    }

    /** An object's fields in the order given; empty for anything else. */
    public Map<String, Value> fields() {
        return kind == Kind.OBJECT ? (Fields) content : Map.of();
    }

    /** An object's field. */
    public Value get(String key) {
        return fields().getOrDefault(key, MISSING);
    }

    /** A list's item. */
    public Value get(int index) {
        List<Value> items = items();
        return index >= 0 && index < items.size() ? items.get(index) : MISSING;
    }

    /** Looks up a JSON Pointer such as {@code /items/0/sku}. */
    public Value at(String pointer) {
        return Pointer.parse(pointer).find(this);
    }

    /** A copy in which every text, at any depth, has gone through {@code change}. Keys stay as they are. */
    public Value mapTexts(UnaryOperator<String> change) {
        return switch (kind) {
            case TEXT -> of(change.apply(text()));
            case LIST ->
                list(items().stream().map(item -> item.mapTexts(change)).toList());
            case OBJECT -> from(Maps.transformValues(fields(), field -> field.mapTexts(change)));
            default -> this;
        };
    }

    /** A builder that starts with this object's fields. */
    public Builder toBuilder() {
        Builder copy = object();
        fields().forEach(copy::put);
        return copy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Value that
                && kind == that.kind
                && (isNumber() ? number().compareTo(that.number()) == 0 : content.equals(that.content));
    }

    @Override
    public int hashCode() {
        return isNumber() ? number().stripTrailingZeros().hashCode() : content.hashCode();
    }

    /** Canonical JSON. */
    @Override
    public String toString() {
        return isMissing() ? "" : JsonWriter.canonical().value(this).toString();
    }

    /** Builds an object. A key put twice keeps its place and takes the later value; a missing value is left out. */
    public static final class Builder {
        private Fields fields = new Fields();

        private Builder() {}

        /** Puts the value, unless it is missing. */
        public Builder put(String key, Value value) {
            if (!value.isMissing()) {
                fields.set(Fields.wellFormed(key), value);
            }
            return this;
        }

        /** Puts the text, unless it is null. */
        public Builder put(String key, @Nullable String text) {
            return text == null ? this : put(key, of(text));
        }

        /** Puts a whole number. */
        public Builder put(String key, long number) {
            return put(key, of(number));
        }

        /** Puts a finite number. */
        public Builder put(String key, double number) {
            return put(key, of(number));
        }

        /** Puts true or false. */
        public Builder put(String key, boolean flag) {
            return put(key, of(flag));
        }

        /** How many fields it has so far. */
        public int size() {
            return fields.size();
        }

        /** Returns the object and leaves the builder empty. */
        public Value build() {
            Value built = new Value(Kind.OBJECT, fields);
            fields = new Fields();
            return built;
        }
    }
}
