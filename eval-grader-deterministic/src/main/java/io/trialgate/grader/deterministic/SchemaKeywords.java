package io.trialgate.grader.deterministic;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Refuses a schema in which a validator would skip something that was meant as a check. */
final class SchemaKeywords {
    private static final Set<String> HOLD_SCHEMAS = words("allOf anyOf oneOf not if then else items prefixItems "
            + "additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties propertyNames");
    private static final Set<String> HOLD_NAMED_SCHEMAS =
            words("properties patternProperties dependentSchemas dependencies");
    private static final Set<String> DEFINITIONS = words("$defs definitions");
    private static final Set<String> CHECKS = ImmutableSet.<String>builder()
            .addAll(words("type enum const required dependentRequired pattern minLength maxLength minimum maximum "
                    + "exclusiveMinimum exclusiveMaximum multipleOf minItems maxItems uniqueItems minContains "
                    + "maxContains minProperties maxProperties $ref $dynamicRef $recursiveRef"))
            .addAll(HOLD_SCHEMAS)
            .addAll(HOLD_NAMED_SCHEMAS)
            .build();
    /** The standard's annotations, and those that OpenAPI and schema generators add. */
    private static final Set<String> NOTES = words("$schema $id id $anchor $dynamicAnchor $recursiveAnchor $vocabulary "
            + "$comment title description default examples example deprecated readOnly writeOnly format contentEncoding "
            + "contentMediaType contentSchema nullable discriminator propertyOrdering enumNames note "
            + "markdownDescription enumDescriptions errorMessage externalDocs xml");
    /** Read by the keyword that they belong to, so that no dialect needs to list them. */
    private static final Set<String> DEPENDENT = words("then else additionalItems exclusiveMinimum exclusiveMaximum");

    /** The checks that apply to one type of value and pass any other. */
    private static final Map<String, Set<String>> CHECKS_OF_TYPE = Map.of(
            "string", words("minLength maxLength pattern"),
            "number", words("minimum maximum multipleOf"),
            "array", words("items minItems maxItems uniqueItems"),
            "object", words("properties required"));

    private final Set<String> ofTheDialect;

    private SchemaKeywords(Set<String> ofTheDialect) {
        this.ofTheDialect = Sets.union(ofTheDialect, DEPENDENT);
    }

    /** Throws an {@link IllegalArgumentException} that names the first such keyword and its place. */
    static void check(Value document, Set<String> ofTheDialect) {
        new SchemaKeywords(ofTheDialect).checkSchema(document, "");
        if (checksNothing(document) && !Collections.disjoint(document.fields().keySet(), DEFINITIONS)) {
            throw new IllegalArgumentException(
                    "the schema only has definitions, so it checks nothing; add a $ref to one");
        }
    }

    private void checkSchema(Value schema, String path) {
        schema.fields().forEach((keyword, value) -> {
            String place = path + "/" + keyword;
            mistake(schema, keyword, value).ifPresent(mistake -> {
                throw new IllegalArgumentException("at " + Words.shorten(place, 120) + ": " + mistake);
            });
            if (HOLD_NAMED_SCHEMAS.contains(keyword) || DEFINITIONS.contains(keyword)) {
                value.fields().forEach((name, inner) -> checkSchema(inner, place + "/" + name));
            } else if (HOLD_SCHEMAS.contains(keyword)) {
                List<Value> inner = value.oneOrMany();
                for (int i = 0; i < inner.size(); i++) {
                    checkSchema(inner.get(i), value.isList() ? place + "/" + i : place);
                }
            }
        });
    }

    private Optional<String> mistake(Value schema, String keyword, Value value) {
        String type = schema.get("type").isText() ? schema.get("type").text().replace("integer", "number") : "";
        if (CHECKS_OF_TYPE.containsKey(type)
                && CHECKS_OF_TYPE.entrySet().stream()
                        .anyMatch(other ->
                                !other.getKey().equals(type) && other.getValue().contains(keyword))) {
            return Optional.of("'" + keyword + "' checks nothing in a schema of type "
                    + schema.get("type").text());
        }
        // Up to draft 7, which has no dependentRequired, validators skip whatever stands beside a $ref.
        if (CHECKS.contains(keyword)
                && !keyword.equals("$ref")
                && schema.get("$ref").isText()
                && !ofTheDialect.contains("dependentRequired")) {
            return Optional.of("the schema's draft skips '" + keyword + "' beside a $ref; put both under allOf");
        }
        if (CHECKS.contains(keyword)) {
            return ofTheDialect.contains(keyword)
                    ? Optional.empty()
                    : Optional.of(
                            "the schema's draft has no '" + keyword + "', so it would not be checked; change $schema");
        }
        if (NOTES.contains(keyword) || DEFINITIONS.contains(keyword) || keyword.startsWith("x-")) {
            return Optional.empty();
        }
        String unknown = "unknown keyword '" + Words.shorten(keyword, 60) + "'";
        Optional<String> meant = Words.nearest(keyword, CHECKS)
                .or(() -> CHECKS.stream()
                        .filter(check -> check.startsWith(keyword))
                        .findFirst());
        if (meant.isPresent()) {
            return Optional.of(unknown + "; did you mean '" + meant.get() + "'? Start a keyword of your own with x-");
        }
        return Optional.of(unknown
                + (checksNothing(schema) || value.isObject()
                        ? " checks nothing; give the schema alone, with its fields under 'properties'"
                        : " checks nothing; start a keyword of your own with x-"));
    }

    private static boolean checksNothing(Value schema) {
        return Collections.disjoint(CHECKS, schema.fields().keySet());
    }

    private static Set<String> words(String words) {
        return ImmutableSet.copyOf(words.split(" "));
    }
}
