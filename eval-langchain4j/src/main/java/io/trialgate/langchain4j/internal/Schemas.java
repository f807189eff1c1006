package io.trialgate.langchain4j.internal;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonBooleanSchema;
import dev.langchain4j.model.chat.request.json.JsonEnumSchema;
import dev.langchain4j.model.chat.request.json.JsonIntegerSchema;
import dev.langchain4j.model.chat.request.json.JsonNumberSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import dev.langchain4j.model.chat.request.json.JsonStringSchema;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import io.trialgate.support.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns JSON Schema into LangChain4j's elements, since not every provider takes a raw schema. */
final class Schemas {
    private static final Set<String> KNOWN_KEYS =
            Set.of("type", "description", "properties", "required", "additionalProperties", "items", "enum");

    private Schemas() {}

    /** A schema that says more than the elements can is passed on raw. */
    static JsonSchemaElement element(Value schema) {
        String type = schema.get("type").text();
        List<Value> choices = schema.get("enum").items();
        if (!KNOWN_KEYS.containsAll(schema.fields().keySet())
                || schema.get("additionalProperties").isObject()
                || (!choices.isEmpty() && !type.equals("string"))) {
            return JsonRawSchema.from(Json.write(schema));
        } else if (!choices.isEmpty()) {
            return JsonEnumSchema.builder()
                    .description(description(schema))
                    .enumValues(choices.stream().map(Value::text).toList())
                    .build();
        }
        String description = description(schema);
        return switch (type) {
            case "object" -> object(schema);
            case "array" ->
                JsonArraySchema.builder()
                        .description(description)
                        .items(
                                schema.get("items").isMissing()
                                        ? JsonRawSchema.from("{}")
                                        : element(schema.get("items")))
                        .build();
            case "string" -> JsonStringSchema.builder().description(description).build();
            case "integer" ->
                JsonIntegerSchema.builder().description(description).build();
            case "number" -> JsonNumberSchema.builder().description(description).build();
            case "boolean" ->
                JsonBooleanSchema.builder().description(description).build();
            default -> JsonRawSchema.from(Json.write(schema));
        };
    }

    static ToolSpecification specification(Model.Tool tool) {
        return ToolSpecification.builder()
                .name(tool.name())
                .description(Strings.emptyToNull(tool.description()))
                .parameters(object(tool.parameters()))
                .build();
    }

    private static JsonObjectSchema object(Value schema) {
        Value others = schema.get("additionalProperties");
        return JsonObjectSchema.builder()
                .description(description(schema))
                .addProperties(elements(schema.get("properties")))
                .required(
                        schema.get("required").items().stream().map(Value::text).toList())
                .additionalProperties(others.kind() == Value.Kind.BOOLEAN ? others.isTrue() : null)
                .definitions(elements(schema.get("$defs")))
                .build();
    }

    private static Map<String, JsonSchemaElement> elements(Value schemas) {
        return new LinkedHashMap<>(Maps.transformValues(schemas.fields(), Schemas::element));
    }

    private static @Nullable String description(Value schema) {
        return Strings.emptyToNull(schema.get("description").text());
    }
}
