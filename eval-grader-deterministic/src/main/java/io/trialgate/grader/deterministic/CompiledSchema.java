package io.trialgate.grader.deterministic;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.networknt.schema.ExecutionConfig;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.InputFormat;
import com.networknt.schema.OutputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.PathType;
import com.networknt.schema.regex.RegularExpression;
import com.networknt.schema.serialization.NodeReader;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.json.Json;
import io.trialgate.support.text.BoundedPattern;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A JSON Schema that is known to be valid and complete in itself. Nothing is ever fetched. Thread-safe. */
final class CompiledSchema {
    private static final Pattern BUNDLED =
            Pattern.compile("(https?://json-schema\\.org/|classpath:)draft[-/][\\w/-]+#?");
    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            registry -> registry.nodeReader(new MetaSchemaReader())
                    .schemaLoader(loader -> loader.allow(
                            address -> BUNDLED.matcher(address.toString()).matches()))
                    .schemaRegistryConfig(SchemaRegistryConfig.builder()
                            .pathType(PathType.JSON_POINTER)
                            .regularExpressionFactory(CompiledSchema::bounded)
                            .build()));

    private static final long MAX_STEPS = 10_000_000;
    private static final ExecutionConfig FIRST_MISTAKE_ONLY = firstMistakeOnly();

    /** Matched by its class's name, since Spring AI's older validator lacks this exception. */
    private static final String TOO_MANY_STEPS = "com.networknt.schema.ValidationLimitExceededException";

    private final Schema schema;

    private CompiledSchema(Schema schema) {
        this.schema = schema;
    }

    /** Throws an {@link IllegalArgumentException} that says what is wrong with the document. */
    static CompiledSchema of(Value document) {
        Value declared = document.get("$schema");
        String dialect = declared.isText() ? declared.text() : SpecificationVersion.DRAFT_2020_12.getDialectId();
        try {
            Optional<String> mistake =
                    new CompiledSchema(REGISTRY.getSchema(SchemaLocation.of(dialect))).firstMistake(document);
            if (mistake.isPresent()) {
                throw new IllegalArgumentException("not a valid schema: " + mistake.get());
            }
            Schema schema = REGISTRY.getSchema(JsonNodes.of(document));
            SchemaKeywords.check(
                    document,
                    schema.getSchemaContext().getDialect().getKeywords().keySet());
            schema.initializeValidators();
            return new CompiledSchema(schema);
        } catch (SchemaException | Failure e) {
            throw new IllegalArgumentException(
                    "cannot use the schema (references outside it are never fetched): "
                            + Words.shorten(String.valueOf(e.getMessage()), 200),
                    e);
        }
    }

    Optional<String> firstMistake(Value value) throws Failure {
        try {
            ExecutionContext context = new ExecutionContext(FIRST_MISTAKE_ONLY);
            var mistakes = schema.validate(context, JsonNodes.of(value), OutputFormat.DEFAULT);
            if (mistakes.isEmpty()) {
                return Optional.empty();
            }
            var mistake = mistakes.get(0);
            String where = mistake.getInstanceLocation().toString();
            return Optional.of((where.isEmpty() ? "" : "at " + Words.shorten(where, 120) + ": ")
                    + Words.shorten(mistake.getMessage(), 200) + "; found " + Reasons.show(value.at(where)));
        } catch (PatternFailure e) {
            throw Failure.grader(String.valueOf(e.getMessage()));
        } catch (RuntimeException | StackOverflowError e) {
            if (e instanceof RuntimeException && !e.getClass().getName().equals(TOO_MANY_STEPS)) {
                throw e;
            }
            throw Failure.grader(
                    "the schema refers to itself without end, or needs more than " + Words.count(MAX_STEPS, "step"));
        }
    }

    private static ExecutionConfig firstMistakeOnly() {
        ExecutionConfig.Builder config =
                ExecutionConfig.builder().locale(Locale.ENGLISH).failFast(true);
        try {
            return config.maxEvaluationSteps(MAX_STEPS).build();
        } catch (NoSuchMethodError olderValidator) {
            return config.build();
        }
    }

    private static RegularExpression bounded(String regex) {
        if (regex.isEmpty()) {
            return text -> true;
        }
        BoundedPattern pattern = BoundedPattern.compile(EcmaPattern.toJava(regex));
        return text -> {
            try {
                return pattern.isFoundIn(text);
            } catch (Failure failure) {
                throw new PatternFailure(failure);
            }
        };
    }

    /** Carries a failure out through the validator. */
    private static final class PatternFailure extends SchemaException {
        private static final long serialVersionUID = 1;

        PatternFailure(Failure failure) {
            super(failure.getMessage());
        }
    }

    /** Reads the validator's own meta-schemas without starting an ObjectMapper, which is slow to load. */
    private static final class MetaSchemaReader implements NodeReader {
        @Override
        public JsonNode readTree(String content, InputFormat format) {
            try {
                return JsonNodes.of(Json.parse(content));
            } catch (Json.MalformedException e) {
                throw new SchemaException(e);
            }
        }

        @Override
        public JsonNode readTree(InputStream content, InputFormat format) {
            try {
                return readTree(new String(content.readAllBytes(), UTF_8), format);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
