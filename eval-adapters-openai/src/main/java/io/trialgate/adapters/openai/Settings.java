package io.trialgate.adapters.openai;

import io.trialgate.domain.privacy.WrittenCredentials;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import io.trialgate.ports.Model.Format;
import io.trialgate.ports.Model.Request;
import io.trialgate.ports.Options;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What every request to one model has in common.
 *
 * @param fields the model's name and the user's parameters
 * @param format what is asked for unless a request names its own
 * @param takesSchemas false if the parameters name another kind of format, or none, for a server that refuses schemas
 */
record Settings(Value fields, @Nullable Format format, boolean takesSchemas) {
    private static final String PARAMETERS = "parameters";
    private static final String SCHEMA = "output_schema";
    private static final String SCHEMA_FILE = "output_schema_file";
    private static final String RESPONSE_FORMAT = "response_format";
    private static final Set<String> LEFT_OUT_IF_NULL = Set.of("store", RESPONSE_FORMAT);

    static Settings read(Options options, String model, Server server) {
        Value parameters = options.value(PARAMETERS);
        checkParameters(options, parameters);
        Value.Builder fields = Value.object().put("model", model);
        if (server.storesRequests() && parameters.get("store").isMissing()) {
            fields.put("store", false);
        }
        parameters.fields().forEach((key, value) -> {
            if (!LEFT_OUT_IF_NULL.contains(key) || !value.isAbsent()) {
                fields.put(key, value);
            }
        });
        Value schema = schema(options);
        if (!schema.isAbsent()
                && !(parameters.get(RESPONSE_FORMAT).isAbsent()
                        && parameters.at("/text/format").isAbsent())) {
            options.problem(PARAMETERS, "parameters and output_schema both set the reply's format; remove one");
        }
        boolean takesSchemas = Stream.of(parameters.get(RESPONSE_FORMAT), parameters.at("/text/format"))
                .allMatch(format ->
                        format.isMissing() || format.get("type").text().equals("json_schema"));
        return new Settings(fields.build(), schema.isAbsent() ? null : new Format("output", schema), takesSchemas);
    }

    /** The user's own tools, such as hosted ones, and then the request's; missing if there are none. */
    Value tools(Request request, Function<Value, Value> wrap) {
        List<Value> tools = new ArrayList<>(fields.get("tools").items());
        for (Model.Tool tool : request.tools()) {
            tools.add(wrap.apply(Value.object()
                    .put("name", tool.name())
                    .put("description", tool.description())
                    .put(PARAMETERS, tool.parameters())
                    .build()));
        }
        return tools.isEmpty() ? Value.MISSING : Value.list(tools);
    }

    /** The name, schema and strictness that both protocols take; empty for free text. */
    Optional<Value> jsonSchema(Request request) {
        return Optional.ofNullable(request.format() == null || !takesSchemas ? format : request.format())
                .map(asked -> Value.object()
                        .put("name", asked.name())
                        .put("schema", asked.schema())
                        .put("strict", StrictSchemas.allows(asked.schema()))
                        .build());
    }

    private static void checkParameters(Options options, Value parameters) {
        if (!parameters.isAbsent() && !parameters.isObject()) {
            options.problem(PARAMETERS, "parameters: expected keys and values, such as {temperature: 0}");
        }
        WrittenCredentials.find(parameters)
                .ifPresent(place -> options.problem(
                        PARAMETERS,
                        "parameters: " + place + " is a credential, and would be stored;"
                                + " name its variable in api_key_env or headers_env instead"));
        parameters.fields().forEach((key, value) -> {
            String reason = switch (key) {
                case "model" -> "set it beside 'type'";
                case "messages", "input" -> "it comes from the case; use 'system' and 'prompt'";
                case "stream", "background" -> value.equals(Value.FALSE) ? "" : "replies are read whole, at once";
                default -> "";
            };
            if (!reason.isEmpty()) {
                options.problem(PARAMETERS, "parameters cannot set '" + key + "': " + reason);
            }
        });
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
