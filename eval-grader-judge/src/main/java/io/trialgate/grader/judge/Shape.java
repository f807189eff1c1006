package io.trialgate.grader.judge;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.Map;

/** The form of a reply: the JSON Schema that the judge is given, and the check of it, since not every server obeys. */
sealed interface Shape {
    Shape TEXT = new Text();

    Value schema();

    /** Throws an {@link IllegalArgumentException} that says how the value, found at this pointer, is off. */
    void check(Value value, String at);

    /** An object in which the reason comes first, so that the model has reasoned by the time it decides. */
    static Shape reasoned(String key, List<?> choices) {
        return new Struct(List.of(Map.entry("reason", TEXT), Map.entry(key, new OneOf(Value.from(choices)))));
    }

    private static IllegalArgumentException unlike(String wanted, Value found, String at) {
        return new IllegalArgumentException("expected " + wanted + (at.isEmpty() ? "" : " at " + at) + ", found "
                + Words.shorten(found.toString(), 60));
    }

    /** Any text. */
    record Text() implements Shape {
        @Override
        public Value schema() {
            return Value.object().put("type", "string").build();
        }

        @Override
        public void check(Value value, String at) {
            if (!value.isText()) {
                throw unlike("text", value, at);
            }
        }
    }

    /** One of a list of words, or of whole numbers. */
    record OneOf(Value choices) implements Shape {
        @Override
        public Value schema() {
            return Value.object()
                    .put("type", choices.get(0).isText() ? "string" : "integer")
                    .put("enum", choices)
                    .build();
        }

        @Override
        public void check(Value value, String at) {
            if (!choices.items().contains(value)) {
                throw unlike("one of " + Words.shorten(choices.toString(), 60), value, at);
            }
        }
    }

    /** A list of any length. */
    record Many(Shape item) implements Shape {
        @Override
        public Value schema() {
            return Value.object()
                    .put("type", "array")
                    .put("items", item.schema())
                    .build();
        }

        @Override
        public void check(Value value, String at) {
            if (!value.isList()) {
                throw unlike("a list", value, at);
            }
            for (int i = 0; i < value.items().size(); i++) {
                item.check(value.get(i), at + "/" + i);
            }
        }
    }

    /** An object with all of these fields and no other. */
    record Struct(List<Map.Entry<String, Shape>> fields) implements Shape {
        @Override
        public Value schema() {
            Value.Builder properties = Value.object();
            fields.forEach(
                    field -> properties.put(field.getKey(), field.getValue().schema()));
            return Value.object()
                    .put("type", "object")
                    .put("properties", properties.build())
                    .put("required", Value.from(keys()))
                    .put("additionalProperties", false)
                    .build();
        }

        @Override
        public void check(Value value, String at) {
            if (!value.isObject()) {
                throw unlike("an object", value, at);
            }
            for (Map.Entry<String, Shape> field : fields) {
                String place = at + "/" + field.getKey();
                if (value.get(field.getKey()).isMissing()) {
                    throw new IllegalArgumentException(place + " is missing");
                }
                field.getValue().check(value.get(field.getKey()), place);
            }
            List<String> keys = keys();
            for (String key : value.fields().keySet()) {
                if (!keys.contains(key)) {
                    throw new IllegalArgumentException(Words.shorten(at + "/" + key, 60) + " was not asked for");
                }
            }
        }

        private List<String> keys() {
            return fields.stream().map(Map.Entry::getKey).toList();
        }
    }
}
