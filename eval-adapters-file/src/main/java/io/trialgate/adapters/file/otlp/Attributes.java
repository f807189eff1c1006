package io.trialgate.adapters.file.otlp;

import com.google.common.primitives.Ints;
import io.trialgate.domain.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** OTLP's typed key-value pairs, as plain values. */
record Attributes(Map<String, Value> byKey) {
    /** The attributes of a resource, a span or an event. */
    static Attributes of(Value owner) {
        Value given = owner.get("attributes");
        return new Attributes(given.isObject() ? given.fields() : pairs(given));
    }

    private static Map<String, Value> pairs(Value list) {
        Map<String, Value> pairs = new HashMap<>();
        list.items().forEach(pair -> pairs.put(pair.get("key").text(), plain(pair.get("value"))));
        return pairs;
    }

    /** Takes a value out of its wrapper, such as {@code stringValue}. */
    static Value plain(Value typed) {
        for (Map.Entry<String, Value> only : typed.fields().entrySet()) {
            Value content = only.getValue();
            if (!content.isAbsent()) {
                return switch (only.getKey()) {
                    case "arrayValue", "array_value" ->
                        Value.list(content.get("values").items().stream()
                                .map(Attributes::plain)
                                .toList());
                    case "kvlistValue", "kvlist_value" -> Value.from(pairs(content.get("values")));
                    default -> content;
                };
            }
        }
        return typed.isObject() ? Value.NULL : typed;
    }

    /** Returns the value of the first key that is present. */
    Value get(String... keys) {
        for (String key : keys) {
            Value found = byKey.get(key);
            if (found != null && !found.isAbsent()) {
                return found;
            }
        }
        return Value.MISSING;
    }

    String text(String... keys) {
        return get(keys).text();
    }

    /** The list that was flattened into keys such as {@code prefix.0.role}, in the order of its numbers. */
    List<Attributes> indexed(String prefix) {
        SortedMap<Integer, Attributes> items = new TreeMap<>();
        byKey.forEach((key, value) -> {
            int dot = key.startsWith(prefix) ? key.indexOf('.', prefix.length()) : -1;
            Integer index = dot < 0 ? null : Ints.tryParse(key.substring(prefix.length(), dot));
            if (index != null) {
                items.computeIfAbsent(index, unused -> new Attributes(new HashMap<>()))
                        .byKey
                        .put(key.substring(dot + 1), value);
            }
        });
        return List.copyOf(items.values());
    }
}
