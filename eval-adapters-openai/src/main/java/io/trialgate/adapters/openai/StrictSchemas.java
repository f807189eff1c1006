package io.trialgate.adapters.openai;

import io.trialgate.domain.value.Value;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Stream;

/** Tells which schemas OpenAI can enforce. It refuses a request that asks it to enforce any other. */
final class StrictSchemas {
    private static final Set<String> UNSUPPORTED = Set.of(
            "allOf",
            "oneOf",
            "not",
            "if",
            "then",
            "else",
            "dependencies",
            "dependentRequired",
            "dependentSchemas",
            "patternProperties",
            "uniqueItems",
            "contains",
            "minContains",
            "maxContains",
            "prefixItems",
            "additionalItems",
            "unevaluatedItems",
            "unevaluatedProperties",
            "contentEncoding",
            "contentMediaType",
            "contentSchema",
            "propertyNames",
            "minProperties",
            "maxProperties");

    private StrictSchemas() {}

    static boolean allows(Value schema) {
        return schema.get("type").text().equals("object") && schema.get("anyOf").isMissing() && isClosed(schema);
    }

    private static boolean isClosed(Value schema) {
        Set<String> properties = schema.get("properties").fields().keySet();
        boolean object = !properties.isEmpty() || schema.get("type").oneOrMany().contains(Value.of("object"));
        if (object
                && !(schema.get("additionalProperties").equals(Value.FALSE)
                        && schema.get("required")
                                .items()
                                .containsAll(Value.from(properties).items()))) {
            return false;
        }
        return Collections.disjoint(schema.fields().keySet(), UNSUPPORTED)
                && !schema.get("items").isList()
                && Stream.of("properties", "$defs", "definitions")
                        .flatMap(key -> schema.get(key).fields().values().stream())
                        .allMatch(StrictSchemas::isClosed)
                && Stream.of("items", "anyOf")
                        .flatMap(key -> schema.get(key).oneOrMany().stream())
                        .allMatch(StrictSchemas::isClosed);
    }
}
