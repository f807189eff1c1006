package io.trialgate.store;

import com.google.common.collect.Maps;
import io.trialgate.domain.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Conversions for the hand-written codecs. A missing value is left out of the object that it is put in. */
final class Values {
    private Values() {}

    static Value flag(boolean set) {
        return set ? Value.TRUE : Value.MISSING;
    }

    static Value unlessZero(long count) {
        return count == 0 ? Value.MISSING : Value.of(count);
    }

    static <T> Value unlessNull(@Nullable T item, Function<T, Value> write) {
        return item == null ? Value.MISSING : write.apply(item);
    }

    static <T> Value unlessEmpty(List<T> items, Function<T, Value> write) {
        return items.isEmpty() ? Value.MISSING : list(items, write);
    }

    static <T> Value list(List<T> items, Function<T, Value> write) {
        return Value.list(items.stream().map(write).toList());
    }

    static <T> Value object(Map<String, T> fields, Function<T, Value> write) {
        return Value.from(Maps.transformValues(fields, write::apply));
    }

    static <T> @Nullable T readOptional(Value json, Function<Value, T> read) {
        return json.isMissing() ? null : read.apply(json);
    }

    static <T> List<T> readList(Value json, Function<Value, T> read) {
        return json.items().stream().map(read).toList();
    }

    static <T> Map<String, T> readMap(Value json, Function<Value, T> read) {
        return new LinkedHashMap<>(Maps.transformValues(json.fields(), read::apply));
    }
}
