package io.trialgate.support.json;

import io.trialgate.domain.value.Value;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.module.SimpleModule;

/** Lets Jackson's mappers read and write a {@link Value} within other objects. */
public final class ValueModule extends SimpleModule {
    private static final long serialVersionUID = 1;

    public ValueModule() {
        addSerializer(Value.class, new ValueWriter());
        addDeserializer(Value.class, new ValueReader());
    }

    private static final class ValueWriter extends ValueSerializer<Value> {
        @Override
        public void serialize(Value value, JsonGenerator out, SerializationContext context) {
            context.writeValue(
                    out,
                    switch (value.kind()) {
                        case OBJECT -> value.fields();
                        case LIST -> value.items();
                        case TEXT -> value.text();
                        case NUMBER ->
                            value.number().scale() == 0 ? value.number().toBigInteger() : value.number();
                        case BOOLEAN -> value.isTrue();
                        case NULL, MISSING -> null;
                    });
        }
    }

    private static final class ValueReader extends ValueDeserializer<Value> {
        @Override
        public Value deserialize(JsonParser in, DeserializationContext context) {
            return Value.from(context.readValue(in, Object.class));
        }
    }
}
