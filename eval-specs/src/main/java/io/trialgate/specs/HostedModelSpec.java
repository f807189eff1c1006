package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import java.util.Map;
import java.util.function.Function;

/** The options of every model that Trialgate calls over HTTP. */
public abstract class HostedModelSpec<S extends HostedModelSpec<S>> extends ModelSpec<S> {
    HostedModelSpec(Spec keys, Function<Spec, S> constructor) {
        super(keys, constructor);
    }

    /** Asks this model in place of the one named so far. */
    public S model(String name) {
        return with("model", name);
    }

    /** Where the API is, with its version, as in {@code http://localhost:11434/v1}. By default, the provider's. */
    public S baseUrl(String url) {
        return with("base_url", url);
    }

    /** The environment variable that holds the key. By default, the provider's usual one. */
    public S apiKeyVariable(String name) {
        return with("api_key_env", name);
    }

    /** The header in which the key is sent. By default, the provider's usual one. */
    public S apiKeyHeader(String name) {
        return with("api_key_header", name);
    }

    /** Adds a header. It is stored with the run, so for a secret use {@link #headerFromVariable}. */
    public S header(String name, String value) {
        return withEntry("headers", name, value);
    }

    /** Adds a header whose value is in an environment variable. */
    public S headerFromVariable(String name, String variable) {
        return withEntry("headers_env", name, variable);
    }

    /** Adds a field to every request, under the provider's name for it. */
    public S parameter(String name, Object value) {
        return withEntry("parameters", name, value);
    }

    /** Sets the parameter {@code temperature}. */
    public S temperature(double temperature) {
        return parameter("temperature", temperature);
    }

    /** Streams each reply, and times its first token. */
    public S streaming() {
        return with("stream", true);
    }

    /** A JSON Schema that the answer should follow. */
    public S outputSchema(Map<String, ?> schema) {
        return with("output_schema", schema);
    }

    /** Reads the {@link #outputSchema} from a file, or from {@code classpath:NAME}. */
    public S outputSchemaFile(String path) {
        return with("output_schema_file", path);
    }
}
