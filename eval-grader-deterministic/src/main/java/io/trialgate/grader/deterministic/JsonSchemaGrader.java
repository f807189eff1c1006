package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import io.trialgate.support.json.Json;

/** The actual value is valid against a JSON Schema. */
final class JsonSchemaGrader implements BuiltInGrader {

    private final CompiledSchema schema;

    JsonSchemaGrader(Options options) {

        boolean inFile = options.has("schema_file");
        if (inFile == options.has("schema")) {
            throw options.refuse("schema", "give either 'schema' or 'schema_file'");
        }
        String key = inFile ? "schema_file" : "schema";
        Value written = inFile ? Value.of(options.required(key, options::fileText)) : options.value(key);
        try {
            Value document = written.isText() ? Json.parse(written.text()) : written;
            options.describe(key, document);
            schema = CompiledSchema.of(SchemaWrapper.unwrap(document));
        } catch (Json.MalformedException e) {
            throw options.refuse(key, key + ": not JSON at its line " + e.line() + ": " + e.getMessage());
        } catch (IllegalArgumentException e) {
            throw options.refuse(key, key + ": " + e.getMessage());
        }
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        return schema.firstMistake(AnswerKeys.actualJson(trial))
                .map(Grade::fail)
                .orElse(Grade.pass());
    }
}
