package io.trialgate.grader.judge;

import com.google.common.base.Ascii;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The form of a reply: the JSON Schema that the judge is given, and the check of it, since not every server obeys. */
sealed interface ReplySchema {
    ReplySchema TEXT = new Text();

    Value schema();

    /**
     * Returns the value with its choices spelled as the schema spells them.
     *
     * @throws IllegalArgumentException that says how the value, found at this pointer, is off
     */
    Value read(Value value, String at);

    /** An object in which the reason comes first, so that the model has reasoned by the time it decides. */
    static ReplySchema reasoned(String key, List<?> choices) {
        return new Struct(List.of(Map.entry("reason", TEXT), Map.entry(key, new OneOf(Value.from(choices)))));
    }

    private static IllegalArgumentException mismatch(String wanted, Value found, String at) {
        return new IllegalArgumentException("expected " + wanted + (at.isEmpty() ? "" : " at " + at) + ", found "
                + Words.shorten(found.toString(), 60));
    }

    /** Any text. */
    record Text() implements ReplySchema {
        @Override
        public Value schema() {
            return Value.object().put("type", "string").build();
        }

        @Override
        public Value read(Value value, String at) {
            if (!value.isText()) {
                throw mismatch("text", value, at);
            }
            return value;
        }
    }

    /** Any whole number. */
    record Whole() implements ReplySchema {
        @Override
        public Value schema() {
            return Value.object().put("type", "integer").build();
        }

        @Override
        public Value read(Value value, String at) {
            if (!value.isNumber() || value.number().stripTrailingZeros().scale() > 0) {
                throw mismatch("a whole number", value, at);
            }
            return value;
        }
    }

    /** One of a list of lower-case words, which the judge may write in any case, or of whole numbers. */
    record OneOf(Value choices) implements ReplySchema {
        @Override
        public Value schema() {
            return Value.object()
                    .put("type", choices.get(0).isText() ? "string" : "integer")
                    .put("enum", choices)
                    .build();
        }

        @Override
        public Value read(Value value, String at) {
            Value choice = value.isText() ? Value.of(Ascii.toLowerCase(value.text())) : value;
            if (!choices.items().contains(choice)) {
                throw mismatch("one of " + Words.shorten(choices.toString(), 60), value, at);
            }
            return choice;
        }
    }

    /** A list of any length. */
    record Many(ReplySchema item) implements ReplySchema {
        @Override
        public Value schema() {
            return Value.object()
                    .put("type", "array")
                    .put("items", item.schema())
                    .build();
        }

        @Override
        public Value read(Value value, String at) {
            if (!value.isList()) {
                throw mismatch("a list", value, at);
            }
            return Value.list(IntStream.range(0, value.items().size())
                    .mapToObj(i -> item.read(value.get(i), at + "/" + i))
                    .toList());
        }
    }

    /** An object with all of these fields and no other. */
    record Struct(List<Map.Entry<String, ReplySchema>> fields) implements ReplySchema {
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
        public Value read(Value value, String at) {
            if (!value.isObject()) {
                throw mismatch("an object", value, at);
            }
            Value.Builder read = Value.object();
            for (Map.Entry<String, ReplySchema> field : fields) {
                String place = at + "/" + field.getKey();
                if (value.get(field.getKey()).isMissing()) {
                    throw new IllegalArgumentException(place + " is missing");
                }
                read.put(field.getKey(), field.getValue().read(value.get(field.getKey()), place));
            }
            List<String> keys = keys();
            for (String key : value.fields().keySet()) {
                if (!keys.contains(key)) {
                    throw new IllegalArgumentException(Words.shorten(at + "/" + key, 60) + " was not asked for");
                }
            }
            return read.build();
        }

        private List<String> keys() {
            return fields.stream().map(Map.Entry::getKey).toList();
        }
    }
}
