package io.trialgate.adapters.file.promptfoo;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Converts the assertions that ask no model. Texts are compared with {@code exact}, as promptfoo forgives no typesetting. */
final class ExactAssertions {
    private static final Pattern LIST_ITEM = Pattern.compile("\\s*+(?:\"([^\"\\\\]*+)\"\\s*+(?=,|$)|([^,]++))");
    private static final CharMatcher TRIMMED = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));
    private static final Value ANY_JSON =
            Value.from(Map.of("type", List.of("object", "array", "string", "number", "boolean", "null")));

    private ExactAssertions() {}

    /** Nothing if the type is not one of these. */
    static List<Value> graders(Assertion assertion) {
        return switch (assertion.type()) {
            case "contains", "icontains" ->
                List.of(contains(assertion, List.of(assertion.template(assertion.value()))));
            case "contains-any", "icontains-any", "contains-all", "icontains-all" ->
                List.of(contains(assertion, items(assertion)));
            case "starts-with" ->
                List.of(regex(assertion, "^" + JsPatterns.literal(assertion.template(assertion.value()))));
            case "equals" -> List.of(equality(assertion));
            case "regex" -> List.of(regex(assertion, JsPatterns.toJava(assertion.text(), assertion.value())));
            case "word-count" -> List.of(wordCount(assertion));
            case "is-json" -> List.of(assertion.positive(schema(assertion)));
            case "contains-json" -> List.of(assertion.positive(schema(assertion).put("extract", "(?s)\\{.*\\}")));
            case "levenshtein" ->
                List.of(assertion.positive(Assertion.grader("levenshtein")
                        .put("value", assertion.template(assertion.value()))
                        .put(
                                "max_distance",
                                assertion.threshold().isEmpty()
                                        ? 5
                                        : limit(assertion, BigDecimal.ZERO).longValue())));
            case "latency" ->
                List.of(assertion.positive(Assertion.grader("latency")
                        .put("max", (limit(assertion, BigDecimal.ONE).longValue() + "ms").replaceFirst("000ms", "s"))));
            case "cost" ->
                List.of(assertion.positive(
                        Assertion.grader("cost").put("max", Value.of(limit(assertion, BigDecimal.ZERO)))));
            default -> List.of();
        };
    }

    private static BigDecimal limit(Assertion assertion, BigDecimal least) {
        return assertion
                .threshold()
                .filter(limit -> limit.compareTo(least) >= 0)
                .orElseThrow(() -> assertion.unsupported("needs a threshold of at least " + least));
    }

    private static List<String> items(Assertion assertion) {
        List<String> items = assertion.value().value().isList()
                ? assertion.value().oneOrMany().stream()
                        .map(assertion::template)
                        .toList()
                : LIST_ITEM
                        .matcher(assertion.text())
                        .results()
                        .map(item -> item.group(1) != null ? item.group(1) : TRIMMED.trimFrom(item.group(2)))
                        .toList();
        boolean misread = !assertion.value().value().isList() && items.stream().anyMatch(item -> item.startsWith("\""));
        if (items.isEmpty() || items.contains("") || misread) {
            throw assertion.unsupported("needs a list of texts");
        }
        return items;
    }

    private static Value contains(Assertion assertion, List<String> texts) {
        boolean any = assertion.type().endsWith("-any") && texts.size() > 1;
        boolean ignoreCase = assertion.type().startsWith("i");
        boolean notAll = assertion.isNegated() && !any && texts.size() > 1;
        if (notAll || texts.stream().anyMatch(String::isBlank)) {
            // The contains grader takes no blank text, and when negated it forbids each item of a list.
            if (ignoreCase && !texts.stream().allMatch(CharMatcher.ascii()::matchesAllOf)) {
                throw assertion.unsupported(
                        "needs a pattern, and that would ignore the case of these letters differently");
            }
            String pattern = any
                    ? texts.stream().map(JsPatterns::literal).collect(joining("|"))
                    : texts.stream()
                            .map(text -> "(?=.*?" + JsPatterns.literal(text) + ")")
                            .collect(joining("", "(?s)\\A", ""));
            return regex(assertion, (!ignoreCase ? "" : assertion.isNegated() ? "(?iu)" : "(?i)") + pattern);
        }
        return assertion.negatable(Assertion.grader("contains")
                .put("value", Value.from(texts.size() == 1 ? texts.get(0) : texts))
                .put("any", any && !assertion.isNegated() ? Value.TRUE : Value.MISSING)
                .put("ignore_case", ignoreCase ? Value.TRUE : Value.MISSING)
                .put("exact", true));
    }

    private static Value regex(Assertion assertion, String pattern) {
        return assertion.negatable(Assertion.grader("regex").put("pattern", pattern));
    }

    private static Value equality(Assertion assertion) {
        Value value = assertion.value().value();
        if (value.isObject() || value.isList()) {
            return assertion.negatable(
                    Assertion.grader("json_equals").put("value", Nunjucks.constant(assertion.value())));
        }
        String text = value.equals(Value.of("")) ? "" : assertion.template(assertion.value());
        return text.isBlank()
                ? regex(assertion, "\\A" + JsPatterns.literal(text) + "\\z")
                : assertion.negatable(
                        Assertion.grader("equals").put("value", text).put("exact", true));
    }

    private static Value wordCount(Assertion assertion) {
        Value value = assertion.value().value();
        String least = value.isObject() ? value.get("min").text() : assertion.text();
        String most = value.isObject() ? value.get("max").text() : least;
        if (!(least + "," + most).matches("\\d{0,5},\\d{0,5}(?<!^,)")
                || (!most.isEmpty() && Integer.parseInt("0" + least) > Integer.parseInt(most))) {
            throw assertion.unsupported("needs a number, or 'min' and 'max'");
        }
        String space = "[" + JsPatterns.SPACE + "]*+";
        String range = "{" + (least.isEmpty() ? "0" : least) + "," + most + "}+";
        return regex(assertion, "\\A" + space + "(?:[^" + JsPatterns.SPACE + "]++" + space + ")" + range + "\\z");
    }

    private static Value.Builder schema(Assertion assertion) {
        Spec value = assertion.value();
        Value.Builder grader = Assertion.grader("json_schema");
        if (value.value().isAbsent() || value.text().isEmpty()) {
            return grader.put("schema", ANY_JSON);
        }
        Value schema = value.value().isText()
                ? ConfigFiles.parse(Spec.of(Value.of(assertion.text()), value.location()))
                        .value()
                : value.value();
        if (!schema.isObject()) {
            throw assertion.unsupported("needs a JSON Schema as its value");
        }
        return grader.put("schema", schema.fields().isEmpty() ? ANY_JSON : inDraft7(schema));
    }

    /** promptfoo validates by draft 7, which also checks formats. */
    static Value inDraft7(Value schema) {
        Value.Builder named = Value.object().put("$schema", "http://json-schema.org/draft-07/schema#");
        schema.fields().forEach(named::put);
        return named.build();
    }
}
