package io.trialgate.support.provider;

import io.trialgate.domain.privacy.InlineCredentials;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model.Format;
import io.trialgate.ports.Options;
import io.trialgate.support.json.Json;
import java.util.Map;
import java.util.Optional;

/** Reads the options that shape every request to a model, and mean the same at every provider. */
public final class ModelOptions {
    /** The reason why {@code parameters} cannot set a request's messages. */
    public static final String FROM_THE_CASE = "it comes from the case; use 'system' and 'prompt'";

    private static final String PARAMETERS = "parameters";
    private static final String SCHEMA = "output_schema";
    private static final String SCHEMA_FILE = "output_schema_file";

    private ModelOptions() {}

    /**
     * Reads {@code parameters}, the fields that the user adds to each request; missing if there are none. It refuses
     * credentials and {@code model}.
     *
     * @param reserved other fields that are refused unless they are {@code false}, each with the reason
     */
    public static Value parameters(Options options, Map<String, String> reserved) {
        Value parameters = options.value(PARAMETERS);
        if (!parameters.isAbsent() && !parameters.isObject()) {
            options.problem(PARAMETERS, "parameters: expected keys and values, such as {temperature: 0}");
        }
        InlineCredentials.find(parameters)
                .ifPresent(place -> options.problem(
                        PARAMETERS,
                        "parameters: " + place + " is a credential, and would be stored;"
                                + " name its variable in api_key_env or headers_env instead"));
        parameters.fields().forEach((key, value) -> {
            String reason =
                    key.equals("model") ? "set it beside 'type'" : value.equals(Value.FALSE) ? null : reserved.get(key);
            if (reason != null) {
                options.problem(PARAMETERS, "parameters cannot set '" + key + "': " + reason);
            }
        });
        return parameters;
    }

    /** Reads {@code output_schema} or {@code output_schema_file}, which hold for a request that names no format. */
    public static Optional<Format> outputFormat(Options options) {
        Value schema = schema(options);
        return schema.isAbsent() ? Optional.empty() : Optional.of(new Format("output", schema));
    }

    private static Value schema(Options options) {
        Value schema = options.value(SCHEMA);
        Optional<String> file = options.fileText(SCHEMA_FILE);
        if (file.isPresent()) {
            if (!schema.isAbsent()) {
                throw options.refuse(SCHEMA_FILE, "give output_schema or output_schema_file, not both");
            }
            try {
                schema = Json.parse(file.get());
            } catch (Json.MalformedException e) {
                throw options.refuse(
                        SCHEMA_FILE, SCHEMA_FILE + ": line " + e.line() + " is not JSON: " + e.getMessage());
            }
            options.describe(SCHEMA_FILE, Value.MISSING);
            options.describe(SCHEMA, schema);
        }
        if (!schema.isAbsent() && !schema.isObject()) {
            throw options.refuse(SCHEMA, SCHEMA + ": expected a JSON Schema, such as {type: object, properties: …}");
        }
        return schema;
    }
}
