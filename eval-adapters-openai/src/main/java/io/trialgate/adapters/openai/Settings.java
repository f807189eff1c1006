package io.trialgate.adapters.openai;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import io.trialgate.ports.Model.Format;
import io.trialgate.ports.Model.Request;
import io.trialgate.ports.Options;
import io.trialgate.support.provider.ModelOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    private static final String RESPONSE_FORMAT = "response_format";
    private static final String STREAM_OPTIONS = "stream_options";

    private static final Map<String, String> RESERVED = Map.of(
            "messages",
            ModelOptions.FROM_THE_CASE,
            "input",
            ModelOptions.FROM_THE_CASE,
            "stream",
            "set it beside 'type'",
            "background",
            "a reply must come in answer to its request");

    static Settings read(Options options, String model, Server server) {
        Value parameters = ModelOptions.parameters(options, RESERVED);
        Value.Builder fields = Value.object().put("model", model);
        if (server.storesRequests() && parameters.get("store").isMissing()) {
            fields.put("store", false);
        }
        parameters.fields().forEach((key, value) -> {
            if (!value.isAbsent()) {
                fields.put(key, value);
            }
        });
        if (options.flag("stream", false)) {
            fields.put("stream", true);
            if (server.api() == Api.CHAT && parameters.get(STREAM_OPTIONS).isMissing()) {
                fields.put(
                        STREAM_OPTIONS,
                        Value.object().put("include_usage", true).build());
            }
        }
        Optional<Format> format = ModelOptions.outputFormat(options);
        if (format.isPresent()
                && !(parameters.get(RESPONSE_FORMAT).isAbsent()
                        && parameters.at("/text/format").isAbsent())) {
            options.problem(PARAMETERS, "parameters and output_schema both set the reply's format; remove one");
        }
        boolean takesSchemas = Stream.of(parameters.get(RESPONSE_FORMAT), parameters.at("/text/format"))
                .allMatch(given -> given.isMissing() || given.get("type").text().equals("json_schema"));
        return new Settings(fields.build(), format.orElse(null), takesSchemas);
    }

    boolean streams() {
        return fields.get("stream").isTrue();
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
}
