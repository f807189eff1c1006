package io.trialgate.adapters.anthropic;

import com.google.common.collect.Lists;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.util.Set;

/** Writes a JSON Schema in the subset that Anthropic can enforce. It refuses a request with any other. */
final class OutputSchemas {
    /** Limits that the model can only be told about. */
    private static final Set<String> UNENFORCED = Set.of(
            "minimum",
            "maximum",
            "exclusiveMinimum",
            "exclusiveMaximum",
            "multipleOf",
            "minLength",
            "maxLength",
            "maxItems",
            "uniqueItems",
            "contains",
            "minContains",
            "maxContains",
            "minProperties",
            "maxProperties",
            "not");

    private static final Set<String> FORMATS =
            Set.of("date-time", "time", "date", "duration", "email", "hostname", "uri", "ipv4", "ipv6", "uuid");

    private OutputSchemas() {}

    /**
     * Closes objects, and moves limits into descriptions. An object that is meant to take any keys stays as it is, for the
     * server to refuse: closed, it could only be empty.
     */
    static Value accepted(Value schema) {
        if (schema.isList()) {
            return Value.list(Lists.transform(schema.items(), OutputSchemas::accepted));
        } else if (!schema.isObject()) {
            return schema;
        }
        Value.Builder kept = Value.object();
        Value.Builder described = Value.object();
        schema.fields().forEach((key, value) -> {
            switch (key) {
                case "$schema" -> {}
                case "properties", "$defs", "definitions" -> kept.put(key, eachAccepted(value));
                case "items", "anyOf", "allOf" -> kept.put(key, accepted(value));
                case "oneOf" -> kept.put(schema.get("anyOf").isMissing() ? "anyOf" : key, accepted(value));
                default -> (isEnforced(key, value) ? kept : described).put(key, value);
            }
        });
        if (schema.get("properties").isObject()
                && schema.get("additionalProperties").isMissing()) {
            kept.put("additionalProperties", false);
        }
        if (described.size() > 0) {
            kept.put(
                    "description", (schema.get("description").text() + "\n\n" + Json.write(described.build())).strip());
        }
        return kept.build();
    }

    private static Value eachAccepted(Value schemas) {
        Value.Builder all = Value.object();
        schemas.fields().forEach((name, schema) -> all.put(name, accepted(schema)));
        return all.build();
    }

    private static boolean isEnforced(String key, Value value) {
        return switch (key) {
            case "format" -> FORMATS.contains(value.text());
            case "minItems" -> value.equals(Value.of(0)) || value.equals(Value.of(1));
            default -> !UNENFORCED.contains(key);
        };
    }
}
