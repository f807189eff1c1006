package io.trialgate.adapters.file.promptfoo;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Converts the settings in a model's {@code config} into the parameters that promptfoo would have sent. */
final class ModelParameters {
    private static final String SAMPLING = "temperature top_p top_k seed stop presence_penalty frequency_penalty ";
    /** For each protocol, the settings that are sent. {@code a=b} sends a as b, and a dot nests. */
    private static final Map<String, String> SENT = Map.of(
            "chat",
            SAMPLING
                    + "max_tokens max_completion_tokens reasoning_effort reasoning verbosity tool_choice function_call=tool_choice"
                    + " parallel_tool_calls service_tier user metadata store logit_bias prompt_cache_key min_p repetition_penalty num_predict=max_tokens"
                    + " max_new_tokens=max_tokens random_seed safe_prompt prompt_mode reasoning_format include_reasoning search_parameters search_domain_filter"
                    + " search_recency_filter search_mode return_related_questions web_search_options provider models route transforms",
            "responses",
            "temperature top_p max_output_tokens max_tokens=max_output_tokens max_completion_tokens=max_output_tokens reasoning"
                    + " reasoning_effort=reasoning.effort verbosity=text.verbosity tool_choice parallel_tool_calls max_tool_calls"
                    + " service_tier user metadata store truncation include prompt_cache_key prompt_cache_retention",
            "anthropic",
            "temperature top_p top_k max_tokens stop_sequences thinking tool_choice metadata service_tier effort=output_config.effort",
            "gemini",
            "temperature topP topK top_p=topP top_k=topK seed maxOutputTokens max_tokens=maxOutputTokens stopSequences"
                    + " generationConfig safetySettings toolConfig tool_config=toolConfig");

    private static final Set<String> ELSEWHERE =
            Set.of("tools", "functions", "passthrough", "extra_body", "omitDefaults", "isReasoningModel", "o1");
    private static final Pattern REASONING_MODEL = Pattern.compile("(.*/)?(o[134]|gpt-5).*");

    private final Map<String, Value> parameters = new LinkedHashMap<>();
    private final Set<String> read = new HashSet<>(ELSEWHERE);
    private final Spec config;

    ModelParameters(String protocol, Spec config) {
        this.config = config;
        for (String entry : Splitter.on(' ').split(requireNonNull(SENT.get(protocol)))) {
            String key = entry.replaceFirst("=.*", "");
            read.add(key);
            if (!config.get(key).value().isAbsent()) {
                put(entry.replaceFirst(".*=", ""), Nunjucks.constant(config.get(key)));
            }
        }
        Value choice = config.get("function_call").value().get("name");
        if (choice.isText()) {
            put(
                    "tool_choice",
                    Value.object()
                            .put("type", "function")
                            .put("function", Value.from(Map.of("name", choice)))
                            .build());
        }
        for (String key : List.of("passthrough", "extra_body")) {
            Nunjucks.constant(config.get(key)).fields().forEach(parameters::put);
        }
    }

    /** The keys of the config that are accounted for. */
    Set<String> keysRead() {
        return read;
    }

    void put(String path, Value value) {
        int dot = path.indexOf('.');
        if (dot < 0) {
            parameters.put(path, value);
        } else {
            Value parent = parameters.getOrDefault(
                    path.substring(0, dot), Value.object().build());
            parameters.put(
                    path.substring(0, dot),
                    parent.toBuilder().put(path.substring(dot + 1), value).build());
        }
    }

    /** promptfoo sends a temperature and a limit that nobody wrote, and withholds both from a reasoning model. */
    void applyDefaults(Vendor vendor, String protocol, String model, Findings findings) {
        boolean reasons = REASONING_MODEL.matcher(model).matches()
                || config.get("isReasoningModel").value().isTrue()
                || config.get("o1").value().isTrue();
        if (reasons && vendor.type().equals("openai")) {
            for (String key : List.of("temperature", "max_tokens")) {
                if (parameters.remove(key) != null) {
                    findings.note(
                            config.get(key), "'" + key + "' is not sent to " + model + ", as it was not by promptfoo");
                }
            }
        } else if (!vendor.name().matches("google|ollama|litellm|ai21")
                && !config.get("omitDefaults").value().isTrue()
                && !parameters.containsKey("thinking")) {
            if (!(vendor.is("anthropic") && parameters.containsKey("top_p"))) {
                parameters.putIfAbsent("temperature", Value.of(0));
            }
            if (!parameters.containsKey("max_completion_tokens")) {
                parameters.putIfAbsent(
                        protocol.equals("responses") ? "max_output_tokens" : "max_tokens", Value.of(1024));
            }
        }
    }

    boolean setsSampling() {
        return Stream.of("temperature", "top_p", "top_k").anyMatch(parameters::containsKey);
    }

    Value toValue() {
        Value.Builder all = Value.object();
        parameters.forEach(all::put);
        return parameters.isEmpty() ? Value.MISSING : all.build();
    }
}
