package io.trialgate.springai;

import io.trialgate.domain.value.Value;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Spring AI's maps of metadata as JSON, and back. Bytes, such as Gemini's signatures, are kept in Base64. */
final class Metadata {
    private static final String BYTES = "base64_bytes";

    private Metadata() {}

    /** Leaves out what is not plain data, such as a provider's own objects. */
    static Value store(@Nullable Object data) {
        if (data instanceof byte[] bytes) {
            return Value.from(Map.of(BYTES, Base64.getEncoder().encodeToString(bytes)));
        } else if (data instanceof Collection<?> items) {
            return Value.list(items.stream()
                    .map(Metadata::store)
                    .filter(item -> !item.isMissing())
                    .toList());
        } else if (data instanceof Map<?, ?> map) {
            Map<String, Value> sorted = new TreeMap<>();
            map.forEach((key, value) -> sorted.put(String.valueOf(key), store(value)));
            Value.Builder object = Value.object();
            sorted.forEach(object::put);
            return object.build();
        }
        boolean plain = data instanceof String
                || data instanceof Boolean
                || (data instanceof Number number && Double.isFinite(number.doubleValue()));
        return plain ? Value.from(data) : Value.MISSING;
    }

    /** Reads a stored map, or a list of them as one. */
    static Map<String, Object> restore(Value stored) {
        Map<String, Object> map = new LinkedHashMap<>();
        stored.oneOrMany().forEach(each -> each.fields().forEach((key, value) -> map.put(key, restoreValue(value))));
        return map;
    }

    private static Object restoreValue(Value stored) {
        if (stored.get(BYTES).isText()) {
            return Base64.getDecoder().decode(stored.get(BYTES).text());
        }
        return switch (stored.kind()) {
            case OBJECT -> restore(stored);
            case LIST -> stored.items().stream().map(Metadata::restoreValue).toList();
            case NUMBER -> stored.number();
            case BOOLEAN -> stored.isTrue();
            default -> stored.text();
        };
    }
}
