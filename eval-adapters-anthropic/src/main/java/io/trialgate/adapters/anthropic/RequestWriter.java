package io.trialgate.adapters.anthropic;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Options;
import io.trialgate.support.http.InlineFiles;
import io.trialgate.support.provider.ModelOptions;
import io.trialgate.support.provider.ReplyBuilder;
import io.trialgate.support.provider.ToolNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the requests to one model.
 *
 * @param fields the model's name and the user's parameters
 * @param format what is asked for unless a request names its own
 * @param promptCache whether to mark what later requests will repeat, for the provider's cache
 */
record RequestWriter(Value fields, Model.@Nullable Format format, boolean promptCache) {
    /** Every current model can write this much, and Anthropic's own clients allow it without a stream. */
    private static final int DEFAULT_MAX_TOKENS = 16_000;

    private static final String PARAMETERS = "parameters";
    private static final String MAX_TOKENS = "max_tokens";
    private static final String OUTPUT_CONFIG = "output_config";
    private static final String CACHE_CONTROL = "cache_control";
    private static final Map<String, String> RESERVED = Map.of(
            "messages", ModelOptions.FROM_THE_CASE,
            "system", "set it beside 'type'",
            "stream", "set it beside 'type'",
            "mcp_servers", "what a remote server's tools do could not be checked; use an 'mcp' environment");

    static RequestWriter read(Options options, boolean stream) {
        String model = options.text("model");
        Value parameters = withMaxTokens(options, ModelOptions.parameters(options, RESERVED));
        options.describe(PARAMETERS, parameters);
        if (!parameters.get("tools").isAbsent() && !parameters.get("tools").isList()) {
            options.problem(PARAMETERS, "parameters: tools: expected a list such as [{type: …, name: web_search}]");
        }
        if (!parameters.get(OUTPUT_CONFIG).isAbsent()
                && !parameters.get(OUTPUT_CONFIG).isObject()) {
            options.problem(PARAMETERS, "parameters: output_config: expected keys and values, such as {effort: low}");
        }
        Optional<Model.Format> format = ModelOptions.outputFormat(options);
        if (format.isPresent() && !parameters.get(OUTPUT_CONFIG).get("format").isMissing()) {
            options.problem(PARAMETERS, "parameters and output_schema both set the reply's format; remove one");
        }
        Value fields = parameters.toBuilder()
                .put("model", model)
                .put("stream", stream ? Value.TRUE : Value.MISSING)
                .build();
        return new RequestWriter(fields, format.orElse(null), options.flag("prompt_cache", false));
    }

    /** The protocol requires a limit, and it must be above any budget for thinking. */
    private static Value withMaxTokens(Options options, Value parameters) {
        Value given = parameters.get(MAX_TOKENS);
        if (!given.isAbsent() && !(given.isNumber() && given.text().matches("[1-9]\\d*"))) {
            options.problem(
                    PARAMETERS,
                    "parameters: max_tokens is " + Words.quote(given.text()) + ", not a whole number above 0");
        }
        Value budget = parameters.at("/thinking/budget_tokens");
        long byDefault =
                DEFAULT_MAX_TOKENS + (budget.isNumber() ? budget.number().longValue() : 0);
        return parameters.toBuilder()
                .put(MAX_TOKENS, given.isAbsent() ? Value.of(byDefault) : given)
                .build();
    }

    /** Throws a failure if the messages hold something that the protocol has no place for. */
    Value write(Model.Request request, ToolNames names, InlineFiles files) throws Failure {
        MessageWriter conversation = MessageWriter.write(request.messages(), names, files);
        List<Value> system = new ArrayList<>(conversation.system());
        List<Value> tools = new ArrayList<>(fields.get("tools").items());
        request.tools().forEach(tool -> tools.add(tool(tool)));
        Value.Builder body = Value.object();
        fields.fields().forEach((key, value) -> body.put(key, key.equals(OUTPUT_CONFIG) ? Value.MISSING : value));
        if (promptCache) {
            // The cache reads tools before the system message. What follows them is repeated only if a conversation
            // goes on.
            markLast(system.isEmpty() ? tools : system);
            if (!tools.isEmpty() || request.needs().contains(Model.Feature.HISTORY)) {
                body.put(CACHE_CONTROL, cacheMark());
            }
        }
        return names.inRequest(body.put("system", system.isEmpty() ? Value.MISSING : MessageWriter.content(system))
                .put("messages", Value.list(conversation.messages()))
                .put("tools", tools.isEmpty() ? Value.MISSING : Value.list(tools))
                .put(OUTPUT_CONFIG, outputConfig(request))
                .build());
    }

    private static Value tool(Model.Tool tool) {
        Value schema = tool.parameters();
        return Value.object()
                .put("name", tool.name())
                .put("description", tool.description())
                .put(
                        "input_schema",
                        schema.get("type").isMissing()
                                ? schema.toBuilder().put("type", "object").build()
                                : schema)
                .build();
    }

    /** A format of null in the parameters stands for a model that takes no schema. */
    private Value outputConfig(Model.Request request) {
        Value given = fields.get(OUTPUT_CONFIG);
        Value.Builder config =
                ReplyBuilder.without(given, given.get("format").isAbsent() ? Set.of("format") : Set.of());
        Model.Format asked = request.format() == null ? format : request.format();
        if (asked != null && !given.get("format").equals(Value.NULL)) {
            config.put(
                    "format",
                    MessageWriter.typed("json_schema")
                            .put("schema", OutputSchemas.accepted(asked.schema()))
                            .build());
        }
        return config.size() == 0 ? Value.MISSING : config.build();
    }

    private void markLast(List<Value> blocks) {
        int last = blocks.size() - 1;
        if (last >= 0 && blocks.get(last).get(CACHE_CONTROL).isAbsent()) {
            blocks.set(
                    last,
                    blocks.get(last).toBuilder().put(CACHE_CONTROL, cacheMark()).build());
        }
    }

    /** The user's own mark is used throughout, as an entry may not outlive one that stands before it. */
    private Value cacheMark() {
        Value given = fields.get(CACHE_CONTROL);
        return given.isAbsent() ? MessageWriter.typed("ephemeral").build() : given;
    }
}
