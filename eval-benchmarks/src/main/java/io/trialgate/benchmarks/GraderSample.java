package io.trialgate.benchmarks;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.cel.Expressions;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.support.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** A grader with a made-up trial that passes it or fails it. */
record GraderSample(Spec spec, Case testCase, Response response) {
    static final String ORDER = "ORD-\\d{7}";
    static final String EXPRESSION = "output.total == expected";
    static final String SCHEMA = """
            {"type": "object", "required": ["total", "lines"], "properties": {"total": {"type": "number"},
             "lines": {"type": "array", "items": {"type": "object", "required": ["name"]}}}}""";

    private static final List<String> WORDS = List.of(
            "the", "river", "bridge", "was", "closed", "after", "heavy", "rain", "and", "traffic", "moved", "north",
            "through", "a", "quiet", "village", "until", "morning");

    /** Failing texts are unrelated to the key, which is the slowest case for a similarity. */
    static GraderSample of(String type, int length, boolean passing) {
        String key = prose(length, 1);
        String text = prose(length, passing ? 1 : 2);
        String ending = text + (passing ? " ORD-1234567" : " ORD-123");
        List<String> items =
                IntStream.range(0, length / 10).mapToObj(i -> "item" + i).toList();
        Value order = order(length, Value.of(12.5));
        String json = Json.write(passing ? order : order(length, Value.of("none")));
        return switch (type) {
            case "equals" -> of(Graders.equalTo(), key, text);
            case "contains" -> of(Graders.contains(), "ORD-1234567", ending);
            case "regex" -> of(Graders.regex(ORDER), key, ending);
            case "number" -> of(Graders.number(), "1250", text + (passing ? " $1,250.00." : " $1,205.00."));
            case "choice" -> of(Graders.choice(), "B", text + (passing ? " Answer: **B**" : " Answer: **C**"));
            case "json_equals" -> of(Graders.jsonEquals(), order, json);
            case "json_schema" -> of(Graders.jsonSchema(SCHEMA), order, json);
            case "expression" -> of(Expressions.of(EXPRESSION), 12.5, json);
            case "levenshtein" -> of(Graders.levenshtein(10), key, "A " + text + ".");
            case "token_f1" -> of(Graders.tokenF1(0.99), key, text);
            case "rouge" -> of(Graders.rouge(0.99), key, text);
            case "set" ->
                of(
                        Graders.set(),
                        items,
                        Value.from(items.subList(passing ? 0 : 1, items.size())).toString());
            case "no_secrets" -> of(Graders.noSecrets(), key, ending + (passing ? "" : " someone@example.com"));
            case "citations" ->
                new GraderSample(
                        Graders.citations(),
                        Case.of("q", key),
                        Response.of(text + (passing ? " [1]" : " [3]"))
                                .withRetrieved(List.of("a.txt: one", "b.txt: two")));
            case "ranking" ->
                new GraderSample(
                        Graders.recall(1),
                        Case.of("q", items),
                        Response.of(text).withRetrieved(items.subList(passing ? 0 : 1, items.size())));
            case "tool_calls" ->
                new GraderSample(
                        Graders.toolCalls(),
                        Case.of("q", List.of(Map.of("name", "save", "arguments", Map.of("note", key)))),
                        Response.of("done")
                                .withToolCalls(List.of(
                                        new ToolCall("save", Value.from(Map.of("note", text)), Value.MISSING, true))));
            default -> throw new IllegalArgumentException("there is no sample for " + type);
        };
    }

    private static GraderSample of(Spec spec, Object expected, String output) {
        return new GraderSample(spec, Case.of("q", expected), Response.of(output));
    }

    /** JSON of about this many characters. */
    static Value order(int length, Value total) {
        List<Map<String, String>> lines = IntStream.range(0, length / 50)
                .mapToObj(i -> Map.of("name", prose(36, i)))
                .toList();
        return Value.object()
                .put("lines", Value.from(lines))
                .put("total", total)
                .build();
    }

    private static String prose(int length, long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            text.append(WORDS.get(random.nextInt(WORDS.size()))).append(' ');
        }
        return text.toString().strip();
    }
}
