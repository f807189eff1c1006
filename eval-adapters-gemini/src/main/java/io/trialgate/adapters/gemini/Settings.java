package io.trialgate.adapters.gemini;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import io.trialgate.ports.Model.Format;
import io.trialgate.ports.Options;
import io.trialgate.support.provider.ModelOptions;
import io.trialgate.support.provider.ReplyBuilder;
import io.trialgate.support.provider.ToolNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What every request to one model has in common.
 *
 * @param format what is asked for unless a request names its own
 */
record Settings(Parameters parameters, @Nullable Format format) {
    private static final String TOOL_CONFIG = "toolConfig";
    private static final String LISTS_CALLS = "includeServerSideToolInvocations";
    private static final String MIME_TYPE = "responseMimeType";
    private static final String JSON_SCHEMA = "responseJsonSchema";
    private static final Set<String> SCHEMAS = Set.of(JSON_SCHEMA, "responseSchema", "responseFormat");

    static Settings read(Options options) {
        Parameters parameters = Parameters.read(options);
        Settings settings =
                new Settings(parameters, ModelOptions.outputFormat(options).orElse(null));
        Value type = parameters.generation().get(MIME_TYPE);
        if (settings.format != null
                && (settings.hasOwnSchema() || !(type.isMissing() || type.text().equals("application/json")))) {
            options.problem("parameters", "parameters and output_schema both set the reply's format; remove one");
        }
        return settings;
    }

    /** Completes a request's body, which has its messages. */
    Value addTo(Value.Builder body, Model.Request request, ToolNames names) {
        parameters.fields().fields().forEach(body::put);
        List<Value> tools = new ArrayList<>(parameters.fields().get("tools").oneOrMany());
        if (!request.tools().isEmpty()) {
            if (tools.stream().anyMatch(Parameters::isHosted)) {
                body.put(TOOL_CONFIG, listingHostedCalls(parameters.fields().get(TOOL_CONFIG)));
            }
            List<Value> declarations = request.tools().stream()
                    .map(tool -> declaration(tool, names))
                    .toList();
            tools.add(Value.object()
                    .put("functionDeclarations", Value.list(declarations))
                    .build());
        }
        Value generation = generation(request);
        return body.put("tools", tools.isEmpty() ? Value.MISSING : Value.list(tools))
                .put(Parameters.GENERATION, generation.fields().isEmpty() ? Value.MISSING : generation)
                .build();
    }

    /** Gemini refuses hosted tools beside functions unless it is asked to list their calls. */
    private static Value listingHostedCalls(Value config) {
        boolean stated =
                config.fields().keySet().stream().map(Parameters::camelCase).anyMatch(LISTS_CALLS::equals);
        return stated ? config : config.toBuilder().put(LISTS_CALLS, true).build();
    }

    private static Value declaration(Model.Tool tool, ToolNames names) {
        return Value.object()
                .put("name", names.alias(tool.name()))
                .put("description", tool.description())
                .put("parametersJsonSchema", tool.parameters())
                .build();
    }

    private Value generation(Model.Request request) {
        Value own = parameters.generation();
        // A type with no schema is how a user says that the model refuses schemas.
        boolean takesSchemas = own.get(MIME_TYPE).isMissing() || hasOwnSchema() || format != null;
        Format asked = request.format() == null ? format : request.format();
        return asked == null || !takesSchemas
                ? own
                : ReplyBuilder.without(own, SCHEMAS)
                        .put(MIME_TYPE, "application/json")
                        .put(JSON_SCHEMA, asked.schema())
                        .build();
    }

    private boolean hasOwnSchema() {
        return SCHEMAS.stream().anyMatch(parameters.generation().fields()::containsKey);
    }
}
