package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Spec;
import io.trialgate.specs.GraderSpec;

/** The options of {@link Graders#jsonSchema()}. */
public final class JsonSchemaSpec extends GraderSpec<JsonSchemaSpec> {
    JsonSchemaSpec(Spec keys) {
        super(keys, JsonSchemaSpec::new);
    }

    /** Reads the schema from a JSON file, or from {@code classpath:NAME}. */
    public JsonSchemaSpec schemaFile(String path) {
        return with("schema_file", path);
    }
}
