package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Takes a JSON Schema out of a provider's response format or tool definition, which as a schema would accept anything. */
final class SchemaWrapper {
    private static final Set<String> HOLDERS = Set.of(
            "response_format",
            "json_schema",
            "format",
            "schema",
            "function",
            "parameters",
            "input_schema",
            "inputSchema",
            "toolSpec",
            "json",
            "responseSchema",
            "response_schema",
            "responseJsonSchema");
    private static final Set<String> LABELS = Set.of("name", "title", "description", "strict", "cache_control");
    private static final Set<String> TYPES = Set.of("json_schema", "json_object", "function", "custom");

    private SchemaWrapper() {}

    /** The document itself, unless all that it has is one holder and labels. */
    static Value unwrap(Value document) {
        List<Map.Entry<String, Value>> content = document.fields().entrySet().stream()
                .filter(field -> !isLabel(field.getKey(), field.getValue()))
                .toList();
        return content.size() == 1
                        && HOLDERS.contains(content.get(0).getKey())
                        && content.get(0).getValue().isObject()
                ? unwrap(content.get(0).getValue())
                : document;
    }

    private static boolean isLabel(String key, Value value) {
        return LABELS.contains(key) || (key.equals("type") && TYPES.contains(value.text()));
    }
}
