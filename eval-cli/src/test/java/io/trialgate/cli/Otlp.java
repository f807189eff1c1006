package io.trialgate.cli;

import io.trialgate.domain.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Writes made-up spans as OTLP JSON. */
final class Otlp {
    private Otlp() {}

    /** Span {@code id} starts {@code id} seconds into its trace, and traces start a day apart from 1970-01-02. */
    static Value span(int trace, int id, int parent, Object... attributes) {
        long start = (trace * 86_400L + id) * 1_000_000_000;
        return Value.object()
                .put("traceId", String.format(Locale.ROOT, "%032x", trace))
                .put("spanId", String.format(Locale.ROOT, "%016x", id))
                .put("parentSpanId", String.format(Locale.ROOT, "%016x", parent))
                .put("startTimeUnixNano", Long.toString(start))
                .put("endTimeUnixNano", start + 1)
                .put("attributes", pairs(attributes))
                .build();
    }

    static Value chat(int trace, String question) {
        return span(
                trace,
                1,
                0,
                "gen_ai.operation.name",
                "chat",
                "gen_ai.request.model",
                "m" + trace % 2,
                "gen_ai.input.messages",
                Value.from(List.of(message("system", "Be brief."), message("user", question)))
                        .toString(),
                "gen_ai.output.messages",
                List.of(message("assistant", "You said: " + question)));
    }

    static Map<String, Object> message(String role, String text) {
        return Map.of("role", role, "parts", List.of(Map.of("type", "text", "content", text)));
    }

    static Value pairs(Object... keysAndValues) {
        List<Object> pairs = new ArrayList<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            pairs.add(Map.of("key", keysAndValues[i], "value", typed(keysAndValues[i + 1])));
        }
        return Value.from(pairs);
    }

    static Object typed(Object plain) {
        if (plain instanceof List<?> items) {
            return Map.of(
                    "arrayValue",
                    Map.of("values", items.stream().map(Otlp::typed).toList()));
        } else if (plain instanceof Map<?, ?> map) {
            Object[] flat = map.entrySet().stream()
                    .flatMap(each -> Stream.of(each.getKey(), each.getValue()))
                    .toArray();
            return Map.of("kvlistValue", Map.of("values", pairs(flat)));
        }
        return Map.of(plain instanceof Number ? "intValue" : "stringValue", plain.toString());
    }

    static String line(Value span) {
        return "{\"resourceSpans\":[{\"scopeSpans\":[{\"spans\":[" + span + "]}],\"resource\":{\"attributes\":"
                + pairs("service.name", "shop") + "}}]}\n";
    }
}
