package io.trialgate.support.json;

import java.util.List;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.introspect.BeanPropertyDefinition;

/** Refuses an object that lacks a bean's number or flag. Jackson itself requires only what a constructor takes. */
final class RequiredProperties extends ValueDeserializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public ValueDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> usual) {
        if (!(usual instanceof BeanDeserializerBase reader)) {
            return usual;
        }
        List<BeanPropertyDefinition> required = bean.get().findProperties().stream()
                .filter(property -> property.getRawPrimaryType().isPrimitive()
                        && !property.hasConstructorParameter()
                        && reader.hasProperty(property.getName()))
                .toList();
        return required.isEmpty() ? usual : new Checking(usual, required);
    }

    private static final class Checking extends DelegatingDeserializer {
        private final List<BeanPropertyDefinition> required;

        Checking(ValueDeserializer<?> usual, List<BeanPropertyDefinition> required) {
            super(usual);
            this.required = required;
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> usual) {
            return new Checking(usual, required);
        }

        @Override
        public Object deserialize(JsonParser in, DeserializationContext context) {
            JsonNode given = context.readTree(in);
            for (BeanPropertyDefinition property : required) {
                if (given.isObject()
                        && !given.has(property.getName())
                        && property.findAliases().stream().noneMatch(alias -> given.has(alias.getSimpleName()))) {
                    throw DatabindException.from(in, "'" + property.getName() + "' is missing");
                }
            }
            try (JsonParser again = given.traverse(context)) {
                again.nextToken();
                return super.deserialize(again, context);
            }
        }
    }
}
